#include "algo/agents/statechart.h"

#include <algorithm>

namespace ember {

bool Statechart::Configuration::isIn(int state) const {
    return std::find(active.begin(), active.end(), state) != active.end();
}

Statechart::Statechart(std::vector<Node> nodes)
    : nodes_(std::move(nodes)), children_(nodes_.size() + 1) {
    for (int state = 0; state < std::ssize(nodes_); ++state)
        children_[nodes_[state].parent + 1].push_back(state);
}

bool Statechart::isWithin(int state, int ancestor) const {
    while (state != ancestor && state != top)
        state = parentOf(state);
    return state == ancestor;
}

void Statechart::start(Configuration& now, const Hooks& hooks) const {
    now = {{}, std::vector(nodes_.size(), top)};
    descend(now, hooks);
}

void Statechart::go(Configuration& now, int from, int to, const Hooks& hooks) const {
    int common = parentOf(to);
    std::vector<int> inwards{to};
    for (; !isWithin(from, common); common = parentOf(common))
        inwards.insert(inwards.begin(), common);

    vacate(now, common, hooks);
    for (const int state : inwards)
        enter(now, state, hooks);
    descend(now, hooks);
}

void Statechart::vacate(Configuration& now, int state, const Hooks& hooks) {
    while (!now.active.empty() && now.active.back() != state) {
        hooks.leaving(now.active.back());
        now.active.pop_back();
    }
}

void Statechart::enter(Configuration& now, int state, const Hooks& hooks) const {
    now.active.push_back(state);
    if (parentOf(state) != top)
        now.lastChild[parentOf(state)] = state;
    hooks.entered(state);
}

void Statechart::descend(Configuration& now, const Hooks& hooks) const {
    bool isDeep = false;
    for (int state = now.active.empty() ? top : now.active.back(); !childrenOf(state).empty();) {
        const History history = state == top ? History::None : nodes_[state].history;
        isDeep = isDeep || history == History::Deep;
        const bool resumes = (isDeep || history == History::Shallow) && now.lastChild[state] != top;
        const std::optional<int> child = resumes ? now.lastChild[state] : hooks.pickChild(state);
        if (!child)
            return;
        state = *child;
        enter(now, state, hooks);
    }
}

} // namespace ember
