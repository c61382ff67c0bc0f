#pragma once

#include "sim/pose.h"
#include "ui/session/session.h"
#include "ui/viewport/handle_drag.h"
#include "ui/widgets/drag_tool.h"

namespace ember {

/// Drags one handle of the gizmo. Each selected object rotates and scales about its own origin.
/// Ctrl snaps.
class TransformTool : public DragTool {
public:
    TransformTool(Session& session, HandleDrag drag);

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
        glm::dvec3 lastRotation; ///< Keeps Euler angles continuous past 180°.
    };

    std::vector<Assignment> moved(QPointF point, bool snap) const;
    std::vector<Assignment> turned(QPointF point, bool snap);
    std::vector<Assignment> scaled(QPointF point, bool snap) const;

    Session& session_;
    HandleDrag drag_;
    std::vector<Subject> subjects_;
};

} // namespace ember
