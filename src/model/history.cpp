#include "model/history.h"

#include <utility>

namespace ember {

void History::dropUnkeyed() {
    if (!settled_.unkeyed.empty())
        settled_.dropped = std::exchange(settled_.unkeyed, {});
    current_.unkeyed = {};
}

void History::undo() {
    if (dropped().empty())
        return travel(done_, undone_);
    settled_.unkeyed = std::exchange(settled_.dropped, {});
    current_ = settled_;
}

void History::commit(std::string label) {
    if (*current() == *settled() && unkeyed() == settledUnkeyed()) {
        cancel();
        return;
    }
    done_.push_back({std::move(label), settled_});
    if (done_.size() > mostSteps)
        done_.pop_front();
    undone_.clear();
    settled_ = current_;
}

std::optional<std::string> History::labelOf(const std::deque<Step>& steps) {
    return steps.empty() ? std::nullopt : std::optional(steps.back().label);
}

void History::travel(std::deque<Step>& from, std::deque<Step>& to) {
    if (from.empty())
        return;
    to.push_back({from.back().label, settled_});
    current_ = settled_ = from.back().snapshot;
    from.pop_back();
}

} // namespace ember
