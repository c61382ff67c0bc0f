#pragma once

#include <functional>
#include <optional>
#include <vector>

namespace ember::agents {

/// A hierarchy of states, which defines the order in which they are exited and entered. It has no
/// conditions or events: its owner decides when to make a transition.
class Statechart {
public:
    /// The index of the chart itself, which is the parent of the top-level states.
    static constexpr int root = -1;

    enum class History { None, Shallow, Deep };

    struct Node {
        int parent = root; ///< Parents must not form a cycle.
        History history = History::None;
    };

    /// The run-time state of one instance of the chart.
    struct Configuration {
        std::vector<int> active; ///< From the outermost state inwards.
        /// Each state's last active child, or `root` if there was none.
        std::vector<int> lastChild;

        bool isActive(int state) const;
    };

    struct Callbacks {
        /// Chooses which child of a composite state to enter, or nothing to enter none.
        std::function<std::optional<int>(int parent)> pickChild;
        std::function<void(int state)> onEnter;
        std::function<void(int state)> onExit;
    };

    explicit Statechart(std::vector<Node> nodes = {});

    const std::vector<int>& childrenOf(int state) const { return children_[state + 1]; }
    int parentOf(int state) const { return nodes_[state].parent; }

    /// Whether `state` is `ancestor` or lies inside it.
    bool isWithin(int state, int ancestor) const;

    void start(Configuration& configuration, const Callbacks& callbacks) const;

    /// Exits states from the innermost outwards, up to the nearest ancestor of `to` that contains
    /// `from`. Then enters states inwards to `to` and on into its descendants. `from` must be
    /// active.
    void transition(Configuration& configuration, int from, int to,
                    const Callbacks& callbacks) const;

    /// Exits every active descendant of `state`, which must be active.
    static void exitDescendants(Configuration& configuration, int state,
                                const Callbacks& callbacks);

private:
    void enter(Configuration& configuration, int state, const Callbacks& callbacks) const;
    void enterDescendants(Configuration& configuration, const Callbacks& callbacks) const;

    std::vector<Node> nodes_;
    std::vector<std::vector<int>> children_;
};

} // namespace ember::agents
