#include "model/history.h"

namespace ember {

void History::commit(std::string label) {
    if (*current_ == *settled_) {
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
    current_ = settled_ = from.back().document;
    from.pop_back();
}

} // namespace ember
