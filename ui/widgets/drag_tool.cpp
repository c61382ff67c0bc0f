#include "ui/widgets/drag_tool.h"

#include "ui/session/session.h"
#include "ui/theme/theme.h"

#include <QPainter>

#include <utility>

namespace ember::ui {

void EditDragTool::finish() {
    session_.commit(label_);
}

void EditDragTool::cancel() {
    session_.cancel();
}

void BoxSelectTool::paint(QPainter& painter) const {
    painter.setPen(theme::accent);
    painter.setBrush(theme::withOpacity(theme::accent, 0.1));
    painter.drawRect(box_);
}

void DragToolController::start(std::unique_ptr<DragTool> tool, QPointF from,
                               std::function<void()> clicked) {
    cancel();
    tool_ = std::move(tool);
    clicked_ = std::move(clicked);
    from_ = from;
    moved_ = false;
    keyboardGrab_.begin(
        [this] {
            std::exchange(tool_, nullptr)->cancel();
            changed_();
        },
        [this](int key) {
            if (key == Qt::Key_Return || key == Qt::Key_Enter)
                return finish();
            tool_->keyPressed(key);
            changed_();
        });
}

void DragToolController::startImmediately(std::unique_ptr<DragTool> tool, QPointF from) {
    start(std::move(tool), from);
    moved_ = true;
    move(from, Qt::NoModifier);
}

void DragToolController::endOnClickOutside(const QObject& panel) {
    keyboardGrab_.watchPressesOutside(panel, [this](Qt::MouseButton button) {
        if (button == Qt::LeftButton)
            finish();
        else
            cancel();
    });
}

void DragToolController::move(QPointF point, Qt::KeyboardModifiers modifiers) {
    moved_ |= (point - from_).manhattanLength() >= dragThresholdPixels;
    if (tool_ && moved_) {
        tool_->move(point, modifiers);
        changed_();
    }
}

void DragToolController::finish() {
    const std::unique_ptr<DragTool> tool = std::move(tool_);
    keyboardGrab_.end();
    if (tool && moved_)
        tool->finish();
    else if (tool && clicked_)
        clicked_();
    changed_();
}

void DragToolController::paint(QPainter& painter) const {
    if (tool_ && moved_)
        tool_->paint(painter);
}

} // namespace ember::ui
