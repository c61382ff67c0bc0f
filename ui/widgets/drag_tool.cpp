#include "ui/widgets/drag_tool.h"

#include "ui/session/session.h"
#include "ui/theme/theme.h"

#include <QPainter>

#include <utility>

namespace ember {

void EditTool::finish() {
    session_.commit(label_);
}

void EditTool::cancel() {
    session_.cancel();
}

void BoxTool::paint(QPainter& painter) const {
    painter.setPen(theme::accent);
    painter.setBrush(theme::faded(theme::accent, 0.1));
    painter.drawRect(box_);
}

void ToolRunner::start(std::unique_ptr<DragTool> tool, QPointF from,
                       std::function<void()> clicked) {
    cancel();
    tool_ = std::move(tool);
    clicked_ = std::move(clicked);
    from_ = from;
    moved_ = false;
    gesture_.begin(
        [this] {
            std::exchange(tool_, nullptr)->cancel();
            changed_();
        },
        [this](int key) {
            if (key == Qt::Key_Return || key == Qt::Key_Enter)
                finish();
            else
                tool_->keyPressed(key);
        });
}

void ToolRunner::startAtOnce(std::unique_ptr<DragTool> tool, QPointF from) {
    start(std::move(tool), from);
    moved_ = true;
    move(from, Qt::NoModifier);
}

void ToolRunner::move(QPointF point, Qt::KeyboardModifiers modifiers) {
    moved_ |= (point - from_).manhattanLength() >= dragThreshold;
    if (tool_ && moved_) {
        tool_->move(point, modifiers);
        changed_();
    }
}

void ToolRunner::finish() {
    const std::unique_ptr<DragTool> tool = std::move(tool_);
    gesture_.end();
    if (tool && moved_)
        tool->finish();
    else if (tool && clicked_)
        clicked_();
    changed_();
}

void ToolRunner::paint(QPainter& painter) const {
    if (tool_ && moved_)
        tool_->paint(painter);
}

} // namespace ember
