#pragma once

#include <functional>
#include <optional>
#include <vector>

namespace ember {

/// The nesting of states, and the order in which they are left and entered. It knows nothing of
/// why: its owner says when to go where.
class Statechart {
public:
    /// Stands for the chart itself, as the parent of the topmost states.
    static constexpr int top = -1;

    enum class History { None, Shallow, Deep };

    struct Node {
        int parent = top; ///< Parents must not form a cycle.
        History history = History::None;
    };

    struct Configuration {
        std::vector<int> active;    ///< From the outermost state inwards.
        std::vector<int> lastChild; ///< For each state, or `top` if it has had none.

        bool isIn(int state) const;
    };

    struct Hooks {
        /// The child to enter in a state that has some, or nothing to stay out of them all.
        std::function<std::optional<int>(int parent)> pickChild;
        std::function<void(int state)> entered;
        std::function<void(int state)> leaving;
    };

    explicit Statechart(std::vector<Node> nodes = {});

    const std::vector<int>& childrenOf(int state) const { return children_[state + 1]; }
    int parentOf(int state) const { return nodes_[state].parent; }

    /// Whether `state` is `ancestor` or lies inside it.
    bool isWithin(int state, int ancestor) const;

    void start(Configuration& now, const Hooks& hooks) const;

    /// Leaves states from the innermost out, up to the nearest one that is round both ends, and
    /// then enters inwards to `to` and beyond. `from` must be active.
    void go(Configuration& now, int from, int to, const Hooks& hooks) const;

    /// Leaves everything inside an active state.
    static void vacate(Configuration& now, int state, const Hooks& hooks);

private:
    void enter(Configuration& now, int state, const Hooks& hooks) const;
    void descend(Configuration& now, const Hooks& hooks) const;

    std::vector<Node> nodes_;
    std::vector<std::vector<int>> children_;
};

} // namespace ember
