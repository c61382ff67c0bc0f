#include "model/undo_history.h"

#include <utility>

namespace ember::model {

void UndoHistory::dropUnkeyed() {
    if (!committed_.unkeyed.empty())
        committed_.dropped = std::exchange(committed_.unkeyed, {});
    current_.unkeyed = {};
}

void UndoHistory::undo() {
    if (droppedUnkeyed().empty())
        return moveBetweenStacks(undoStack_, redoStack_);
    committed_.unkeyed = std::exchange(committed_.dropped, {});
    current_ = committed_;
}

void UndoHistory::commit(std::string label) {
    if (*current() == *committed() && unkeyed() == committedUnkeyed()) {
        cancel();
        return;
    }
    undoStack_.push_back({std::move(label), committed_});
    if (undoStack_.size() > maxSteps)
        undoStack_.pop_front();
    redoStack_.clear();
    committed_ = current_;
}

std::optional<std::string> UndoHistory::topLabelOf(const std::deque<Step>& steps) {
    return steps.empty() ? std::nullopt : std::optional(steps.back().label);
}

void UndoHistory::moveBetweenStacks(std::deque<Step>& from, std::deque<Step>& to) {
    if (from.empty())
        return;
    to.push_back({from.back().label, committed_});
    current_ = committed_ = from.back().snapshot;
    from.pop_back();
}

} // namespace ember::model
