#pragma once

#include "sim/behaviour.h"
#include "sim/dependencies.h"

namespace ember {

/// The states of an island's members, in the plan's order, at the end of one step.
class IslandState {
public:
    /// Before the plan's first step.
    IslandState(const IslandPlan& plan, const Document& document);

    IslandState clone() const;

    /// The last step taken.
    std::int64_t step() const { return step_; }
    std::size_t bytes() const;
    const State& member(std::size_t index) const { return *members_[index]; }

    /// Takes the next step, or the part of it up to `until`. A state that has taken only part of
    /// a step is good for presenting and nothing else.
    void advance(const IslandPlan& plan, const Document& document, Ticks until = never);

private:
    IslandState() = default;

    /// For each member.
    std::vector<Surroundings> surroundingsOver(Interval interval, const IslandPlan& plan,
                                               const Document& document) const;

    std::int64_t step_ = 0;
    std::vector<std::unique_ptr<State>> members_;
};

} // namespace ember
