#pragma once

#include "algo/dynamics/barnes_hut.h"
#include "sim/compiled_object.h"
#include "sim/debug_overlay.h"
#include "sim/frame.h"
#include "sim/influences.h"
#include "sim/pose_override.h"

namespace ember::sim {

/// The inputs and outputs of one object for one step of the simulation.
struct Step {
    const model::Document& document;
    const model::Object& object;
    const CompiledObject& compiled;

    /// Step 0 ends at time 0. Only a prewarm takes earlier steps.
    std::int64_t index;

    /// The whole step, which includes its end but not its beginning.
    Interval interval;

    /// Where to stop: `interval.end`, or earlier for the partial step of a frame between steps.
    Ticks until;

    const Influences& influences;
    /// The agents of every object that this one names or watches.
    const std::map<model::ObjectId, CrowdSnapshot>& crowds;
    std::vector<Event>& raisedEvents;

    bool contains(Ticks time) const { return time > interval.begin && time <= until; }
};

/// A script that has stopped with an error, identified by its source text.
struct ScriptFailure {
    std::string code;
    scripting::ScriptError error;
};

/// One object's simulation state. It holds no settings or document pointers, so a copy stays valid
/// as a checkpoint until one of its inputs is edited.
class State {
public:
    virtual ~State() = default;

    virtual std::unique_ptr<State> clone() const = 0;
    virtual std::size_t bytes() const = 0;

    /// Is called on a copy that becomes a checkpoint. It may trade speed for memory, but must lose
    /// nothing.
    virtual void compress() {}

    /// The time that a step takes per byte of state, as a multiple of that for particles. A state
    /// that is slow to step gets checkpoints closer together.
    virtual std::size_t stepCost() const { return 1; }

    /// These start to load a small state into the processor's cache before a step: first the
    /// records that lead to its arrays, and then the arrays.
    virtual void prefetchRecords(const CompiledObject& /*compiled*/) const {}
    virtual void prefetchArrays() const {}

    virtual void advance(const Step& step) = 0;

    /// Called after every object has advanced, with events in order of time. `generation` counts
    /// the events that led to these within the step; a receiver must reject long chains.
    virtual void receive(const Step& /*step*/, std::span<const Event> /*events*/,
                         int /*generation*/) {}

    /// Skips from the end of step `from` towards step `target`, omitting steps that have no effect
    /// on the state at `target`. Returns the step reached. The state is inexact until it has been
    /// advanced to `target`. This is called only for an object that is alone in its island.
    virtual std::int64_t fastForward(const model::Document& /*document*/,
                                     const CompiledObject& /*compiled*/, std::int64_t from,
                                     std::int64_t /*target*/) {
        return from;
    }

    /// Adds the object's bodies for a mutual force, at their positions half way through the next
    /// step.
    virtual void addMasses(const model::Document& /*document*/, const model::Object& /*object*/,
                           Interval /*step*/, std::vector<dynamics::PointMass>& /*masses*/) const {}

    /// Adds the object's particles or pieces, in world space at the context's time.
    virtual void addMovers(const EvalContext& /*context*/,
                           std::vector<agents::AgentState>& /*movers*/) const {}

    /// Null unless the object has agents.
    virtual CrowdSnapshot crowd() const { return nullptr; }

    /// For a simulated object: its pose at `time`, which is where its last step stopped. IK goals
    /// are read from `ikGoalDocument`; if that is null, IK is skipped.
    virtual PoseOverride poseOverride(const model::Document& /*document*/,
                                      const model::Object& /*object*/, Ticks /*time*/,
                                      const model::DocumentPtr& /*ikGoalDocument*/) const {
        return {};
    }

    /// For an `EventSender`: the stimuli from its last step, which others perceive in the next.
    virtual void addStimuli(std::vector<Stimulus>& /*stimuli*/) const {}

    /// One history for each agent by its id, if a state machine drives them.
    virtual std::vector<StateHistory> stateHistories() const { return {}; }

    /// The error that stopped one of the object's scripts, if any.
    virtual std::optional<ScriptFailure> scriptFailure() const { return std::nullopt; }

    /// Adds the parts of the frame that depend on the state.
    virtual void present(const StateContext& context, FrameObject& frameObject) const = 0;

    /// Presents what a copy would after the partial step `step`, without making that copy. Returns
    /// false if it cannot. This is called only for an object that is alone in its island.
    virtual bool presentAhead(const Step& /*step*/, const StateContext& /*context*/,
                              FrameObject& /*frameObject*/) const {
        return false;
    }

    /// Adds to the debug overlay what the object, or one of its instances, is about to do in
    /// `step`.
    virtual void addOverlay(const Step& /*step*/, std::optional<std::uint64_t> /*instanceId*/,
                            DebugOverlay& /*overlay*/) const {}
};

} // namespace ember::sim
