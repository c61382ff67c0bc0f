#pragma once

#include "algo/image/light_image.h"
#include "render/shot.h"

namespace ember {

/// One view that takes in all that shows in any of `frames`, and little more. It looks the same way
/// as `like`, if there is one. Small pictures are drawn to find what shows, since most of a
/// sprite's square is clear. Backdrops are left to be cut off.
View tightView(FrameRange frames, const std::function<Frame(std::int64_t)>& frameOf,
               const std::function<LightImage(const Frame&, const Shot&)>& capture,
               const std::optional<View>& like, double aspect);

} // namespace ember
