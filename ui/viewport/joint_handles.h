#pragma once

#include "ui/viewport/gizmo_drag.h"
#include "ui/viewport/point_handles.h"

namespace ember::ui {

/// The active object's joints, if it has exactly one skeleton and is large enough on screen or has
/// a selected joint. Dragging a joint pulls its limb along or, with `rotatesBone`, rotates only the
/// joint's own bone.
std::vector<PointHandle> jointHandles(Session& session, const Projector& projector,
                                      bool rotatesBone);

/// Creates a tool that moves or rotates a joint with the gizmo.
std::unique_ptr<DragTool> makeJointTool(Session& session, const PointHandle& joint,
                                        const GizmoDrag& drag);

} // namespace ember::ui
