#pragma once

#include "ai/machine.h"
#include "ai/perception.h"
#include "kinds/characters/footing.h"
#include "kinds/characters/mixer.h"

namespace ember {

/// The object that made a condition hold, and its world position at that time.
struct Notice {
    ObjectId owner;
    glm::dvec3 position{0};
};

/// A movement action in progress, such as walking to a target or patrolling a path.
struct Errand {
    Machine::Action action;
    int state = -1; ///< The state that started the task.
    Journey journey{};
    std::optional<double> along{}; ///< Metres patrolled, counting both directions.
    bool hasArrived = false;
};

/// One actor's runtime state in its state machine.
struct Thoughts {
    Statechart::Configuration states;
    std::vector<Ticks> entered; ///< When each state was last entered.
    std::vector<double> variables;
    ScriptMemory memory;
    /// For each planning state, a hash of the facts that its current plan was made from.
    std::map<int, std::uint64_t> plannedFor;
    std::optional<Notice> noticed;
    Journal journal;
    bool isFinished = false;

    std::string halt; ///< Why the machine has stopped for good. Empty while it runs.
    std::optional<ScriptFault> fault;
};

/// The simulation state of one individual: a single character, or one member of a crowd.
/// Its anchor is the pose that the object's keys and parent give it, before any simulated movement.
struct Actor {
    Body body;            ///< The centre of the body, in world space.
    glm::dvec3 offset{0}; ///< From the anchor to the feet, in world space.
    double yaw = 0;       ///< From the anchor's heading, in full turns.
    glm::dvec3 velocity{0};

    Playhead playhead;
    Footing footing;
    Attention attention;
    Thoughts thoughts;
    std::vector<Errand> errands; ///< Started by states. Only the last is active.
    std::optional<Errand> task;  ///< From a keyed override. It outranks the states' tasks.
    std::vector<Call> calls;     ///< The sounds and events sent in the last step.
    Cues cues;

    Shift shift() const { return {offset, fromEulerDegrees({0, 360 * yaw, 0})}; }
    const Errand* errand() const {
        return task ? &*task : errands.empty() ? nullptr : &errands.back();
    }
    Errand* errand() { return task ? &*task : errands.empty() ? nullptr : &errands.back(); }
};

/// What each of an actor's random numbers decides. Reordering these changes every scene.
enum class Whim { Place, Lag, Variable, Timer, Chance, Choice, Script, Wander };

} // namespace ember
