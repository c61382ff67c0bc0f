#pragma once

#include "authoring/annotations.h"
#include "model/object_edits.h"
#include "sim/frame.h"
#include "ui/viewport/projector.h"

namespace ember {

/// An object with no surface appears in the viewport as an icon of this radius, in pixels.
constexpr double markerRadius = 9;

/// Whether an object's icon and guides are visible.
using HasMarks = std::function<bool(const FrameObject&)>;

/// The objects under `point`: icons and guides first, then surfaces and particles from near to far.
/// A hit on a crowd also identifies the nearest agent.
std::vector<Focus> objectsAt(QPointF point, const std::vector<const FrameObject*>& objects,
                             const Annotations& annotations, const Projector& projector,
                             const HasMarks& hasMarks);

} // namespace ember
