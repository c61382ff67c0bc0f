#pragma once

#include "sim/checkpoints.h"
#include "sim/instance.h"

namespace ember {

/// An instance with checkpoints, so that it can be scrubbed and its document edited. Whatever was
/// asked before, a frame is the one that playing from time 0 would give; it only comes sooner.
class Simulation {
public:
    static constexpr std::size_t defaultBudgetBytes = std::size_t{512} << 20U;

    /// Checkpoints are kept within `budgetBytes`.
    explicit Simulation(DocumentPtr document, std::size_t budgetBytes = defaultBudgetBytes);

    const Document& document() const { return *instance_.scene().document(); }

    /// At the time that was last asked for.
    const Instance& instance() const { return instance_; }

    /// Keeps every state that the change cannot have affected.
    void setDocument(DocumentPtr document);

    Frame frameAt(Ticks time);

    /// Nothing if it is interrupted. The steps taken so far are kept.
    std::optional<Frame> frameAt(Ticks time, const Interrupt& interrupted);

    /// The same steps, with no frame. False if it is interrupted.
    bool advanceTo(Ticks time, const Interrupt& interrupted = neverInterrupt);

    /// For `interrupted` to ask: the fraction of the current seek that is done.
    double progress() const { return instance_.progress(); }

    /// Makes the checkpoints that scrubbing from this playhead will need, until it is interrupted.
    void fillIn(Ticks playhead, const Interrupt& interrupted);

    /// Runs copies of the state machines on to `time`, until it is interrupted. True if that has
    /// added to their histories.
    bool foresee(Ticks time, const Interrupt& interrupted);

    /// Of every object that a state machine drives, as far as it has been stepped or run ahead.
    Journals journals() const;

    /// Every stepped object has been simulated up to here; `never` if there are none.
    Ticks simulatedUntil() const;

    /// Whole steps taken so far, summed over islands.
    std::int64_t stepsTaken() const { return stepsTaken_; }
    std::size_t checkpointBytes() const;

private:
    /// What is kept of one island, beside its state in the instance.
    struct IslandCache {
        Checkpoints checkpoints{};
        std::int64_t furthest = -1;            ///< The last step known to have been reached.
        std::optional<IslandState> foreseen{}; ///< The copy that runs state machines ahead.
        std::optional<IslandState> scout{};    ///< The copy that fills in checkpoints.
    };

    const IslandPlan& planOf(std::size_t island) const {
        return instance_.scene().islands()[island];
    }
    const IslandState& latestStateOf(std::size_t island) const;
    void standAt(Ticks time);
    CheckpointGrid gridOf(std::size_t island) const;
    bool fillInStep(std::size_t island, std::int64_t step, const CheckpointGrid& grid,
                    const Interrupt& interrupted);

    /// Counts a step that `state` has taken. True if the state is exact, and so can be saved.
    bool recordStep(std::size_t island, const IslandState& state);
    void saveCheckpoint(std::size_t island, const IslandState& state);

    Instance instance_;
    std::vector<IslandCache> caches_;
    std::size_t budgetBytes_;
    std::int64_t playhead_ = 0;  ///< As a step.
    std::size_t liveBytes_ = 0;  ///< Of all islands, as the last seek began.
    std::size_t savedBytes_ = 0; ///< Of all checkpoints, kept up to date during a seek.
    std::int64_t stepsTaken_ = 0;
};

} // namespace ember
