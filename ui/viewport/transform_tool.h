#pragma once

#include "sim/pose.h"
#include "ui/session/session.h"
#include "ui/viewport/gizmo_drag.h"
#include "ui/widgets/drag_tool.h"

namespace ember::ui {

/// Drags one handle of the gizmo. Each selected object rotates and scales about its own origin.
/// Ctrl snaps.
class TransformTool : public DragTool {
public:
    TransformTool(Session& session, GizmoDrag drag);

    void move(QPointF point, Qt::KeyboardModifiers modifiers) override;
    void finish() override;
    void cancel() override { session_.cancel(); }

private:
    struct Target {
        model::ObjectId id;
        const model::Kind* kind;
        sim::Pose parent;
        model::Transform start;
        bool usesQuaternion;
        glm::dvec3 lastRotation; ///< Keeps Euler angles continuous past 180°.
    };

    std::vector<PropertyAssignment> moveAssignments(QPointF point, bool snap) const;
    std::vector<PropertyAssignment> rotateAssignments(QPointF point, bool snap);
    std::vector<PropertyAssignment> scaleAssignments(QPointF point, bool snap) const;

    Session& session_;
    GizmoDrag drag_;
    std::vector<Target> targets_;
};

} // namespace ember::ui
