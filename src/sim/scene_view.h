#pragma once

#include "sim/simulation.h"

namespace ember {

/// The view through the scene's camera, if it has one.
std::optional<View> cameraView(const Document& document, Ticks time);

/// The same for a camera that may ride on a performer, given a frame of that document.
inline std::optional<View> cameraView(const Document& document, const Frame& frame) {
    const FrameObject* camera = frame.find(document.settings().camera);
    return camera ? camera->view() : std::nullopt;
}

/// A flat backdrop, such as a wide floor.
bool isBackdrop(const FrameObject& object);

/// Sees all of `bounds`, from the direction and with the lens of `like`, but never from below; or
/// else from the front and a little above.
View viewOf(Bounds bounds, const std::optional<View>& like, double aspect);

/// What a view should take in to show a frame's visible content. Backdrops count only if there is
/// nothing else.
Bounds contentBounds(const Frame& frame);

/// One view, from the front and a little above, that fits the content at several times through
/// the scene. It does not depend on the frame, so it holds still over a sequence.
/// Nothing if `interrupted`.
std::optional<View> fittedView(Simulation& simulation, double aspect,
                               const std::function<bool()>& interrupted);

} // namespace ember
