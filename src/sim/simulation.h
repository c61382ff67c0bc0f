#pragma once

#include "sim/checkpoints.h"

namespace ember {

/// Turns a document and a time into a frame. Whatever it was asked before, the frame is the one
/// that a straight play from time 0 would give; earlier calls only make it come sooner.
class Simulation {
public:
    static constexpr std::size_t defaultBudgetBytes = std::size_t{512} << 20U;

    /// Checkpoints are kept within `budgetBytes`.
    explicit Simulation(DocumentPtr document, std::size_t budgetBytes = defaultBudgetBytes);

    const Document& document() const { return *document_; }

    /// Keeps every state that the change cannot have affected.
    void setDocument(DocumentPtr document);

    Frame frameAt(Ticks time);

    /// Asks `interrupted` before each step, and gives up if so. The steps taken are not lost.
    std::optional<Frame> frameAt(Ticks time, const std::function<bool()>& interrupted);

    /// The same steps, with no frame. False if it is interrupted.
    bool advanceTo(
        Ticks time, const std::function<bool()>& interrupted = [] { return false; });

    /// For `interrupted` to ask: the share of the way to the frame that has been stepped.
    double progress() const;

    /// Makes the checkpoints that scrubbing from this playhead will want, until it is interrupted.
    void fillIn(Ticks playhead, const std::function<bool()>& interrupted);

    /// About an object at the time of the frame that was last made.
    Insight explain(const Focus& focus, Ticks time) const;

    /// Where an agent goes from that frame on, for `span`. Nothing if it is interrupted.
    std::optional<Polyline> courseOf(const Focus& focus, Ticks span,
                                     const std::function<bool()>& interrupted) const;

    /// Steps state machines on to `time`, aside from the frame, until it is interrupted. True if
    /// that has added to the journals.
    bool foresee(Ticks time, const std::function<bool()>& interrupted);

    /// Of every object that a state machine drives, as far as they have been stepped or foreseen.
    Journals journals() const;

    /// Every stepped object has been simulated up to here; `never` if there are none.
    Ticks simulatedUntil() const;

    /// Whole steps taken so far, summed over islands.
    std::int64_t stepsTaken() const { return stepsTaken_; }
    std::size_t checkpointBytes() const;

private:
    struct Island {
        IslandPlan plan;
        IslandState live;
        Checkpoints checkpoints{};
        std::int64_t furthest = -1; ///< The last step known to have been reached.
        std::optional<IslandState> foreseen{};

        std::optional<IslandState> scout{}; ///< Where filling in has got to.

        const IslandState& latest() const {
            return foreseen && foreseen->step() > live.step() ? *foreseen : live;
        }
    };

    /// Brings one of an island's states to a step, and saves those on the way that are `wanted`.
    bool seek(Island& island, IslandState& state, std::int64_t target,
              const std::function<bool()>& interrupted,
              const std::function<bool(std::int64_t)>& wanted);
    Ticks sceneTimeOf(Ticks time) const;
    void standAt(Ticks time);
    CheckpointGrid gridOf(const Island& island) const;
    void save(Island& island, const IslandState& state);
    void present(Frame& frame) const;

    /// Nothing if `time` is where its live state stands.
    std::optional<IslandState> stateBetweenSteps(const Island& island, Ticks time) const;
    const Island* islandOf(const ObjectId& id) const;

    DocumentPtr document_;
    bool hasFlatObjects_ = false; ///< Only one of those can delay the scene.
    std::size_t budgetBytes_;
    std::vector<Island> islands_;
    std::int64_t playhead_ = 0;  ///< As a step.
    std::size_t liveBytes_ = 0;  ///< Of all islands, as the last seek began.
    std::size_t savedBytes_ = 0; ///< Of all checkpoints, kept up as a seek goes.
    std::int64_t stepsTaken_ = 0;
    std::size_t seeking_ = 0;     ///< The island that is being brought to the playhead.
    std::int64_t seekOutset_ = 0; ///< The step that it set out from.
};

} // namespace ember
