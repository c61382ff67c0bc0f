#pragma once

#include "sim/checkpoint_store.h"
#include "sim/instance.h"

namespace ember::sim {

/// An `Instance` with checkpoints, so that it can be scrubbed and its document edited. Whatever was
/// requested before, a frame is identical to the one that playing from time 0 would give.
/// Checkpoints are dropped in two places: `setDocument` drops those that an edit invalidates, and
/// `evictCheckpointsOverBudget` drops others to stay within the memory budget.
class SeekableSimulation {
public:
    static constexpr std::size_t defaultBudgetBytes = std::size_t{512} << 20U;

    /// Checkpoints are kept within `budgetBytes`.
    explicit SeekableSimulation(model::DocumentPtr document,
                                std::size_t budgetBytes = defaultBudgetBytes);

    const model::Document& document() const { return *instance_.scene().document(); }

    /// After `setDocument`, advance before reading it.
    const Instance& instance() const { return instance_; }

    /// Switches to an edited document. It drops each island's checkpoints from its
    /// `firstInvalidatedTime` on, or all of them if the island's plan has changed.
    void setDocument(model::DocumentPtr document);

    Frame frameAt(Ticks time);

    /// Nothing if it is interrupted. The steps taken so far are kept.
    std::optional<Frame> frameAt(Ticks time, const InterruptCheck& interrupted);

    /// The same, but it can recycle a frame, which is quicker; see `Instance::advanceAndWrite`.
    model::DocumentPtr advanceAndWrite(Ticks time, Frame& frame,
                                       const InterruptCheck& interrupted = neverInterrupt);

    /// Takes the same steps as `frameAt`, but writes no frame. False if it is interrupted.
    bool advanceTo(Ticks time, const InterruptCheck& interrupted = neverInterrupt);

    /// The fraction of the current seek that is done. It can be called from `interrupted`.
    double progress() const { return instance_.progress(); }

    /// Saves the checkpoints that scrubbing around `playhead` will need, until it is interrupted.
    void precomputeCheckpoints(Ticks playhead, const InterruptCheck& interrupted);

    /// Advances copies of the islands that have state machines to `time`, until it is interrupted.
    /// Returns true if that extended their state histories.
    bool runStateMachinesAhead(Ticks time, const InterruptCheck& interrupted);

    /// The state histories of every object with a state machine, as far as it has been stepped or
    /// run ahead.
    StateHistories stateHistories() const;

    /// The time up to which every island has been simulated; `distantFuture` if there are none.
    Ticks simulatedUntil() const;

    /// Whole steps taken so far, summed over islands.
    std::int64_t stepsTaken() const { return stepsTaken_; }
    std::size_t checkpointBytes() const;

private:
    /// What is cached for one island, apart from its live state in the instance.
    struct IslandCache {
        CheckpointStore checkpoints{};
        std::int64_t furthestStep = -1;               ///< The last step known to have been reached.
        std::optional<IslandState> lookAheadState{};  ///< The copy that runs state machines ahead.
        std::optional<IslandState> precomputeState{}; ///< The copy that precomputes checkpoints.

        void dropInvalidatedCheckpoints(std::int64_t lastValidStep);
    };

    const CompiledIsland& planOf(std::size_t island) const {
        return instance_.scene().islands()[island];
    }
    const IslandState& latestStateOf(std::size_t island) const;
    void setPlayhead(Ticks time);

    /// Restores the best checkpoints for a seek, and returns what saves new ones during it.
    Instance::StepListener beginSeek(Ticks time);
    CheckpointSchedule scheduleOf(std::size_t island) const;
    bool precomputeCheckpointAt(std::size_t island, std::int64_t step,
                                const CheckpointSchedule& schedule,
                                const InterruptCheck& interrupted);

    /// Counts a step that `state` has taken. True if the state is exact, and so can be saved.
    bool recordStep(std::size_t island, const IslandState& state);
    /// Counts the steps that live islands have taken, and saves those that are due.
    void recordSeekSteps(std::span<const std::size_t> islands);
    void saveLiveStates(std::span<const std::size_t> islands); ///< In parallel.
    void saveCheckpoint(std::size_t island, const IslandState& state);
    void evictCheckpointsOverBudget();

    Instance instance_;
    std::vector<IslandCache> caches_;
    std::size_t budgetBytes_;
    std::int64_t playhead_ = 0;    ///< A step index.
    std::size_t liveBytes_ = 0;    ///< The size of all live states when the last seek began.
    std::size_t spacingBytes_ = 0; ///< The same, with each divided by its step cost.
    std::size_t savedBytes_ = 0;   ///< The size of all checkpoints, updated during a seek.
    std::int64_t stepsTaken_ = 0;
};

} // namespace ember::sim
