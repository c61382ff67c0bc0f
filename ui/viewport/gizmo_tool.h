#pragma once

#include "ui/session/session.h"
#include "ui/viewport/gizmo_drag.h"
#include "ui/widgets/drag_tool.h"

namespace ember::ui {

/// Follows a `GizmoDrag` with the mouse and the keyboard, and makes one undo step. Ctrl snaps.
class GizmoTool : public DragTool {
public:
    GizmoTool(Session& session, GizmoDrag drag, QString label)
        : session_(session), drag_(std::move(drag)), label_(std::move(label)) {}

    void move(QPointF point, Qt::KeyboardModifiers modifiers) final;
    void keyPressed(int key) final;
    void finish() final;
    void cancel() final;
    void paint(QPainter& painter) const final { drag_.paint(painter); }

protected:
    virtual void preview(GizmoDrag& drag, QPointF point, bool snap) = 0;

    Session& session() const { return session_; }

private:
    Session& session_;
    GizmoDrag drag_;
    QString label_;
    std::optional<QPointF> point_; ///< Nothing until the mouse has moved.
};

} // namespace ember::ui
