#include "ui/viewport/gizmo_tool.h"

#include <QGuiApplication>

namespace ember::ui {

void GizmoTool::move(QPointF point, Qt::KeyboardModifiers modifiers) {
    point_ = point;
    Q_EMIT session_.statusMessage(drag_.describe());
    preview(drag_, point, modifiers.testFlag(Qt::ControlModifier));
}

void GizmoTool::keyPressed(int key) {
    drag_.handleKey(key, QGuiApplication::keyboardModifiers());
    if (point_)
        move(*point_, QGuiApplication::keyboardModifiers());
}

void GizmoTool::finish() {
    session_.commit(label_);
    Q_EMIT session_.statusMessage({});
}

void GizmoTool::cancel() {
    session_.cancel();
    Q_EMIT session_.statusMessage({});
}

} // namespace ember::ui
