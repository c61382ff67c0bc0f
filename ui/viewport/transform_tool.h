#pragma once

#include "sim/pose.h"
#include "ui/session/session.h"
#include "ui/viewport/gizmo.h"
#include "ui/widgets/drag_tool.h"

namespace ember {

/// Drags one handle of the gizmo. Each selected object turns and scales about its own origin.
/// Ctrl snaps to 0.1 m, 15° or a tenth of the size.
class TransformTool : public DragTool {
public:
    TransformTool(Session& session, const Projector& projector, const Gizmo& gizmo,
                  Gizmo::Handle handle, QPointF from);

    void move(QPointF point, Qt::KeyboardModifiers modifiers) override;
    void finish() override;
    void cancel() override { session_.cancel(); }

private:
    struct Subject {
        ObjectId id;
        const Kind* kind;
        Pose parent;
        Transform start;
        bool turnsByOrientation;
        glm::dvec3 lastRotation; ///< So that angles count on past half a turn.
    };

    std::optional<glm::dvec3> pointOnHandle(QPointF point) const;
    std::vector<Assignment> moved(QPointF point, bool snap) const;
    std::vector<Assignment> turned(QPointF point, bool snap);
    std::vector<Assignment> scaled(QPointF point, bool snap) const;

    Session& session_;
    Projector projector_;
    GizmoMode mode_;
    glm::dvec3 pivot_;
    QPointF centre_;
    Gizmo::Handle handle_;
    QPointF from_;
    QPointF last_;
    double sweptDegrees_ = 0;
    std::vector<Subject> subjects_;
};

} // namespace ember
