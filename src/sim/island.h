#pragma once

#include "sim/capabilities.h"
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

    /// Steps to `target`, skipping what it can, and calls `onStep` after each step. It asks
    /// `interrupted` before each step, and returns false if that stops it.
    bool advanceTo(std::int64_t target, const IslandPlan& plan, const Document& document,
                   const std::function<bool()>& interrupted, const std::function<void()>& onStep);

    /// Skips what it can of the way to `target`; see `State::leap`. Until it is there, it is good
    /// for nothing but going on.
    void leapTowards(std::int64_t target, const IslandPlan& plan, const Document& document);
    bool isExact() const { return step_ >= exactFrom_; }
    bool leadsTo(std::int64_t target) const { return std::max(step_, exactFrom_) <= target; }

    /// Adds how its performers stand, as `State::stance` says.
    void addStances(const IslandPlan& plan, const Document& document, const DocumentPtr& reached,
                    Performances& all) const;

    /// Asks one member what it will do in the next step.
    void explain(const IslandPlan& plan, const Document& document, const Focus& focus,
                 Insight& insight) const;

private:
    IslandState() = default;

    /// With its performers as they stand; null if it has none.
    DocumentPtr stage(const IslandPlan& plan, const Document& document) const;
    std::map<ObjectId, Crowd> crowdsOf(const IslandPlan& plan) const;
    void advancePerformers(const IslandPlan& plan, const std::function<Step(std::size_t)>& stepOf);
    void deliver(std::vector<Event>& raised, const IslandPlan& plan,
                 const std::function<Step(std::size_t)>& stepOf);

    /// For each member.
    std::vector<Surroundings> surroundingsOver(Interval interval, const IslandPlan& plan,
                                               const Document& document) const;

    std::int64_t step_ = 0;
    std::int64_t exactFrom_ = always;
    Ticks time_ = 0; ///< Where that step stopped.
    std::vector<std::unique_ptr<State>> members_;
};

} // namespace ember
