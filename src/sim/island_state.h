#pragma once

#include "core/prefetch.h"
#include "sim/capabilities.h"
#include "sim/compiled_scene.h"
#include "sim/member_influences.h"

namespace ember::sim {

/// The states of an island's members, in the plan's order, at the end of one step.
class IslandState {
public:
    /// Creates the states as they are before the plan's first step.
    IslandState(const CompiledIsland& plan, const model::Document& document);

    IslandState clone() const;

    /// A copy to keep; see `State::compress`.
    IslandState compressedClone() const;

    /// The last step taken.
    std::int64_t step() const { return step_; }
    bool hasReached(Ticks time) const { return time <= time_; }
    std::size_t bytes() const { return bytes_; }

    /// The sum of each member's size divided by its `State::stepCost`.
    std::size_t bytesOverStepCost() const { return bytesOverStepCost_; }

    const State& member(std::size_t index) const { return *members_[index]; }

    /// These start to load a small island into the cache. Each needs what the one before has
    /// loaded.
    void prefetchMemberList() const { prefetchAt(members_.data(), 0); }
    void prefetchMembers() const {
        constexpr std::size_t usualStateBytes = 576; // About the size of an emitter's.
        for (const auto& member : members_)
            prefetchFirstBytes<usualStateBytes>(member.get());
    }
    void prefetchRecords(const CompiledIsland& plan) const {
        for (std::size_t i = 0; i < members_.size(); ++i)
            members_[i]->prefetchRecords(*plan.objects[i]);
    }
    void prefetchArrays() const {
        for (const auto& member : members_)
            member->prefetchArrays();
    }

    /// Takes the next step, or the part of it up to `until`. After a partial step, the state can be
    /// presented but not advanced further.
    void advance(const CompiledIsland& plan, const model::Document& document,
                 Ticks until = distantFuture);

    /// A copy, advanced by a partial step to `time`. Nothing if the last step ended at or after it.
    std::optional<IslandState> partialStepTo(Ticks time, const CompiledIsland& plan,
                                             const model::Document& document) const;

    /// Presents the island at a `time` after its last step, without a copy; see
    /// `State::presentAhead`. Returns false if it cannot.
    bool presentAhead(Ticks time, const CompiledIsland& plan, const model::Document& document,
                      const model::Document& posedDocument, FrameObject& frameObject) const;

    /// Steps to `target`, fast-forwarding where possible, and calls `onStep` after each step.
    /// Returns false if `interrupted`, which is called before each step, stops it.
    bool advanceTo(std::int64_t target, const CompiledIsland& plan, const model::Document& document,
                   const std::function<bool()>& interrupted, const std::function<void()>& onStep);

    /// Skips as many steps towards `target` as possible; see `State::fastForward`. Until it reaches
    /// `target`, the state is inexact: it can be advanced, but not presented or saved.
    void fastForwardTowards(std::int64_t target, const CompiledIsland& plan,
                            const model::Document& document);

    /// The same at intervals, for a long seek in which a member could not skip everything at first.
    void retryFastForward(std::int64_t target, const CompiledIsland& plan,
                          const model::Document& document) {
        if (constexpr std::int64_t interval = 256; step_ % interval == 0)
            fastForwardTowards(target, plan, document);
    }

    bool isExact() const { return step_ >= firstExactStep_; }
    bool canAdvanceTo(std::int64_t target) const {
        return std::max(step_, firstExactStep_) <= target;
    }

    /// Adds the pose override of each simulated object; see `State::poseOverride`.
    void addPoseOverrides(const CompiledIsland& plan, const model::Document& document,
                          const model::DocumentPtr& ikGoalDocument, SimulatedPoses& poses) const;

    /// Adds one member's debug overlay, which shows what it will do in the next step.
    void addOverlay(const CompiledIsland& plan, const model::Document& document,
                    const DebugFocus& focus, DebugOverlay& overlay) const;

private:
    IslandState() = default;

    /// These take a step, or the part of it up to `until`.
    void advanceSingle(Interval interval, Ticks until, const CompiledIsland& plan,
                       const model::Document& document);
    void advanceTogether(Interval stepInterval, Ticks until, const CompiledIsland& plan,
                         const model::Document& document);

    /// Is called after each change, while the members are in the processor's cache.
    void measure();

    /// The document with this island's current pose overrides; null if it has no simulated objects.
    model::DocumentPtr makePosedDocument(const CompiledIsland& plan,
                                         const model::Document& document) const;
    std::map<model::ObjectId, CrowdSnapshot> crowdsOf(const CompiledIsland& plan) const;
    void advanceSimulatedObjects(const CompiledIsland& plan,
                                 const std::function<Step(std::size_t)>& stepOf);
    void deliverEvents(std::vector<Event>& raisedEvents, const CompiledIsland& plan,
                       const std::function<Step(std::size_t)>& stepOf);

    /// The influences on each member over `interval`.
    std::vector<MemberInfluences> gatherInfluences(Interval interval, const CompiledIsland& plan,
                                                   const model::Document& document) const;

    std::int64_t step_ = 0;
    std::int64_t firstExactStep_ = distantPast;
    Ticks time_ = 0; ///< The time at which the last step stopped.
    std::vector<std::unique_ptr<State>> members_;
    std::size_t bytes_ = 0;
    std::size_t bytesOverStepCost_ = 0;
};

} // namespace ember::sim
