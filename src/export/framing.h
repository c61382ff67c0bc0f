#pragma once

#include "algo/image/linear_image.h"
#include "render/data/render_view.h"

namespace ember::exports {

/// Returns one view that tightly frames everything visible in any of `frames`. It looks in the
/// direction of `reference`, if given. Small probe images are rendered to find what is visible,
/// since most of a billboard's quad is transparent. Backdrops may be cropped.
sim::View fitViewTightly(
    FrameRange frames, const std::function<sim::Frame(std::int64_t)>& frameOf,
    const std::function<image::LinearImage(const sim::Frame&, const render::RenderView&)>& capture,
    const std::optional<sim::View>& reference, double aspect);

} // namespace ember::exports
