#pragma once

#include "algo/image/light_image.h"
#include "render/shot.h"

namespace ember {

/// Returns one view that tightly frames everything visible in any of `frames`. It looks in the
/// direction of `reference`, if given. Small probe images are rendered to find what is visible,
/// since most of a billboard's quad is transparent. Backdrops may be cropped.
View tightView(FrameRange frames, const std::function<Frame(std::int64_t)>& frameOf,
               const std::function<LightImage(const Frame&, const Shot&)>& capture,
               const std::optional<View>& like, double aspect);

} // namespace ember
