#pragma once

#include "sim/compiled_scene.h"
#include "sim/instance_inputs.h"
#include "sim/scene_presenting.h"

namespace ember::sim {

/// Is called before each step, and returns true to stop the work.
using InterruptCheck = std::function<bool()>;

inline bool neverInterrupt() {
    return false;
}

/// One playback of a compiled scene: its states, its seed, its clock and its inputs. It keeps no
/// history; `SeekableSimulation` adds checkpoints for scrubbing.
class Instance {
public:
    /// Is called with the indices of the islands that have just taken a step.
    using StepListener = std::function<void(std::span<const std::size_t> islands)>;

    /// `seed` replaces the scene's own.
    explicit Instance(CompiledScenePtr scene, std::optional<std::int64_t> seed = std::nullopt);

    const CompiledScene& scene() const { return *scene_; }

    /// The scene's document, with this instance's seed and inputs.
    const model::Document& document() const { return *document_; }

    Ticks time() const { return time_; }

    /// Goes on with the same states in a scene that has the same islands, and that differs only in
    /// properties that can be keyed.
    void replaceScene(CompiledScenePtr scene);

    /// The inputs apply from the next advance on. During that advance the root moves steadily to
    /// its new transform, so a moving emitter leaves an even trail.
    void setInputs(InstanceInputs inputs) {
        newInputs_ = std::make_unique<InstanceInputs>(std::move(inputs));
    }

    /// Steps every island up to `time`, and returns false if it is interrupted. An island that is
    /// already past that time starts again from the beginning.
    bool advanceTo(Ticks time, const InterruptCheck& interrupted = neverInterrupt,
                   const StepListener& onStep = {});

    /// The same with no interruption and no listener, which is quicker for a small scene.
    void playTo(Ticks time);

    /// The next instances to be advanced, nearest first. Any may be null.
    using Upcoming = std::array<const Instance*, 5>;

    /// Starts to load them into the cache. Each is a chain of pointers, so each call loads one more
    /// link of it.
    static void prefetch(const Upcoming& upcoming);

    /// The fraction of the current advance that is done. It can be called from `interrupted`.
    double progress() const;

    /// Replaces the contents of `frame` by the scene at the clock's time. That is quickest with a
    /// recycled frame of the same scene. Returns the document that it was evaluated from, which is
    /// posed if any object simulates its transform.
    model::DocumentPtr writeFrame(Frame& frame) const;

    /// Advances and writes. That is quicker than the two calls, since each island is still in the
    /// processor's cache from its last step. Null if it is interrupted.
    model::DocumentPtr advanceAndWrite(Ticks time, Frame& frame,
                                       const InterruptCheck& interrupted = neverInterrupt,
                                       const StepListener& onStep = {});

    /// Advances and writes a new frame. Nothing if it is interrupted.
    std::optional<Frame> frameAt(Ticks time, const InterruptCheck& interrupted = neverInterrupt);

    /// The errors that have stopped scripts so far.
    std::vector<ScriptFailure> scriptFailures() const;

    /// An island's state at the end of its last whole step.
    const IslandState& state(std::size_t island) const { return states_[island]; }

    /// Replaces an island's state with a saved one, and returns the old state.
    IslandState exchangeState(std::size_t island, IslandState state);

    /// A copy of an island's state, advanced by a partial step to the clock's time. Nothing if the
    /// clock is exactly on a step.
    std::optional<IslandState> stateBetweenSteps(std::size_t island) const;

private:
    void applyInputs(Ticks time);

    /// Sets the clock, and restarts or fast-forwards islands. Returns the step that is due.
    std::int64_t beginAdvance(Ticks time);
    void listIslandsBehind(std::int64_t step);
    bool stepTo(std::int64_t last, const InterruptCheck& interrupted, const StepListener& onStep);
    void takeStep(Chunk islands, std::int64_t last);
    void reportSteps(const StepListener& onStep);
    model::DocumentPtr write(Frame& frame, const IslandPreparer& prepare) const;

    CompiledScenePtr scene_;
    model::DocumentPtr document_; ///< The scene's document, with this instance's seed and inputs.
    std::vector<IslandState> states_;
    Ticks time_ = 0;
    std::shared_ptr<InputHistory> history_; ///< The document's host, once there are inputs.

    std::vector<std::size_t> behind_; ///< The islands that the current advance has yet to step.

    /// In the current advance, summed over the islands.
    std::int64_t stepsDue_ = 0;
    std::int64_t stepsDone_ = 0;

    std::unique_ptr<InstanceInputs> newInputs_; ///< Until the next advance.
};

} // namespace ember::sim
