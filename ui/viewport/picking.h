#pragma once

#include "authoring/annotations.h"
#include "model/object_edits.h"
#include "sim/frame.h"
#include "ui/viewport/projector.h"

namespace ember::ui {

/// An object with no surface appears in the viewport as an icon of this radius, in pixels.
constexpr double objectIconRadius = 9;

/// Whether an object's icon and guides are visible.
using GuideVisibility = std::function<bool(const sim::FrameObject&)>;

/// The objects under `point`: icons and guides first, then surfaces and particles from near to far.
/// A hit on a crowd also identifies the nearest agent.
std::vector<sim::DebugFocus> pickObjectsAt(QPointF point,
                                           const std::vector<const sim::FrameObject*>& objects,
                                           const authoring::Annotations& annotations,
                                           const Projector& projector,
                                           const GuideVisibility& showsGuides);

} // namespace ember::ui
