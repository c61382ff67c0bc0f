#pragma once

#include "ai/perception.h"
#include "ai/state_machine_instance.h"
#include "core/random.h"

namespace ember::ai {

/// What a state machine needs of the agent that it drives: a character, or a member of a flock.
class MachineAgent {
public:
    virtual ~MachineAgent() = default;

    /// As it was at the start of the step.
    virtual const agents::AgentState& body() const = 0;
    virtual double height() const = 0;
    virtual double distanceTo(const glm::dvec3& point) const = 0;
    virtual Percepts perceive() const = 0;

    /// The clip lasts until `stopClips` is called for `state`. With `Statechart::root`, it plays
    /// once.
    virtual void playClip(const StateMachine::Action& action, int state) = 0;
    virtual void stopClips(int state) = 0;
    virtual bool isPlaying(const std::string& clip, int state) const = 0;

    /// Tests the latest clip that was started by a state which passes `isIncluded`.
    virtual bool hasClipEnded(const std::function<bool(int state)>& isIncluded) const = 0;

    virtual void fireEmitter(const StateMachine::Action& action,
                             std::vector<sim::Event>& raised) = 0;

    /// Called for each event that the machine sends, whether or not anything is in range.
    virtual void onEventSent(const std::string& /*event*/, std::vector<sim::Event>& /*raised*/) {}

    /// What the agent sends in this step.
    virtual std::vector<sim::Stimulus>& stimuli() = 0;
};

/// What the agents that one machine drives share during a step.
struct MachineContext {
    const sim::Step& step;
    const StateMachine& machine;
    const CompiledStateMachine& compiled;
    const SceneReferences& references;
    const TargetLookup& targetLookup;
    const KeyedRandom& random;
    std::int64_t agentCount;

    /// From keyed overrides: the states to stay in, of which the last wins, and the amounts to add
    /// to variables.
    std::vector<std::string> forcedStates{};
    std::vector<std::pair<std::string, double>> biases{};
};

/// What each of a machine's random numbers decides. Changing these changes every scene.
enum class MachineRandomChannel { Variable = 2, Timer, Chance, Choice, Script };

} // namespace ember::ai
