#pragma once

#include "sim/seekable_simulation.h"

namespace ember::sim {

/// The camera that the scene is seen through at that time, or an empty id. A loop repeats its cuts.
const model::ObjectId& activeCameraOf(const model::Document& document, Ticks time);

/// The view through that camera, if there is one.
std::optional<View> cameraView(const model::Document& document, Ticks time);

/// The same, taken from a frame of the document, so that the camera can follow a simulated object.
inline std::optional<View> cameraView(const model::Document& document, const Frame& frame) {
    const FrameObject* camera = frame.find(activeCameraOf(document, frame.time));
    return camera ? camera->view() : std::nullopt;
}

/// Whether the object is a plane, such as a wide floor.
bool isBackdrop(const FrameObject& object);

/// A view that contains `bounds`. It has the direction and lens of `reference`, but never looks up.
/// Without a reference, it looks from the front and slightly above.
View fitViewToBounds(geometry::Bounds bounds, const std::optional<View>& reference, double aspect);

/// The bounds of a frame's visible content. Backdrops count only if there is nothing else.
geometry::Bounds contentBounds(const Frame& frame);

/// A view, from the front and slightly above, that fits the content at several times through the
/// scene. It does not depend on the frame, so it stays still over a sequence. Nothing if
/// `interrupted`.
std::optional<View> fitViewToScene(SeekableSimulation& simulation, double aspect,
                                   const std::function<bool()>& interrupted);

} // namespace ember::sim
