#include "algo/agents/statechart.h"

#include <algorithm>

namespace ember::agents {

bool Statechart::Configuration::isActive(int state) const {
    return std::find(active.begin(), active.end(), state) != active.end();
}

Statechart::Statechart(std::vector<Node> nodes)
    : nodes_(std::move(nodes)), children_(nodes_.size() + 1) {
    for (int state = 0; state < std::ssize(nodes_); ++state)
        children_[nodes_[state].parent + 1].push_back(state);
}

bool Statechart::isWithin(int state, int ancestor) const {
    while (state != ancestor && state != root)
        state = parentOf(state);
    return state == ancestor;
}

void Statechart::start(Configuration& configuration, const Callbacks& callbacks) const {
    configuration = {{}, std::vector(nodes_.size(), root)};
    enterDescendants(configuration, callbacks);
}

void Statechart::transition(Configuration& configuration, int from, int to,
                            const Callbacks& callbacks) const {
    int common = parentOf(to);
    std::vector<int> entryPath{to};
    for (; !isWithin(from, common); common = parentOf(common))
        entryPath.insert(entryPath.begin(), common);

    exitDescendants(configuration, common, callbacks);
    for (const int state : entryPath)
        enter(configuration, state, callbacks);
    enterDescendants(configuration, callbacks);
}

void Statechart::exitDescendants(Configuration& configuration, int state,
                                 const Callbacks& callbacks) {
    while (!configuration.active.empty() && configuration.active.back() != state) {
        callbacks.onExit(configuration.active.back());
        configuration.active.pop_back();
    }
}

void Statechart::enter(Configuration& configuration, int state, const Callbacks& callbacks) const {
    configuration.active.push_back(state);
    if (parentOf(state) != root)
        configuration.lastChild[parentOf(state)] = state;
    callbacks.onEnter(state);
}

void Statechart::enterDescendants(Configuration& configuration, const Callbacks& callbacks) const {
    bool isDeep = false;
    for (int state = configuration.active.empty() ? root : configuration.active.back();
         !childrenOf(state).empty();) {
        const History history = state == root ? History::None : nodes_[state].history;
        isDeep = isDeep || history == History::Deep;
        const bool resumes =
            (isDeep || history == History::Shallow) && configuration.lastChild[state] != root;
        const std::optional<int> child =
            resumes ? configuration.lastChild[state] : callbacks.pickChild(state);
        if (!child)
            return;
        state = *child;
        enter(configuration, state, callbacks);
    }
}

} // namespace ember::agents
