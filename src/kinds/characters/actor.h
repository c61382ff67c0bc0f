#pragma once

#include "ai/machine.h"
#include "ai/perception.h"
#include "kinds/characters/footing.h"
#include "kinds/characters/mixer.h"

namespace ember {

/// Something that made a condition hold, and where it was then.
struct Notice {
    ObjectId owner;
    glm::dvec3 position{0};
};

/// An action that goes on moving an actor.
struct Errand {
    Machine::Action action;
    int state = -1; ///< The state that began it.
    Journey journey{};
    std::optional<double> along{}; ///< Metres of a patrol, there and back.
    bool hasArrived = false;
};

/// Where an actor is in its state machine.
struct Thoughts {
    Statechart::Configuration states;
    std::vector<Ticks> entered; ///< For each state.
    std::vector<double> variables;
    ScriptMemory memory;
    std::map<int, std::uint64_t> plannedFor; ///< For a state that plans: the facts as they were.
    std::optional<Notice> noticed;
    Journal journal;
    bool isFinished = false;

    std::string halt; ///< Why the machine has stopped for good, if it has.
    std::optional<ScriptFault> fault;
};

/// One body: a character, or a member of its crowd.
struct Actor {
    Body body;            ///< Its middle, in the world.
    glm::dvec3 offset{0}; ///< From the anchor to its feet.
    double yaw = 0;       ///< Turns from the anchor's heading.
    glm::dvec3 velocity{0};

    Playhead playhead;
    Footing footing;
    Attention attention;
    Thoughts thoughts;
    std::vector<Errand> errands; ///< The last is the one that it is on.
    std::optional<Errand> task;
    std::vector<Call> calls; ///< Made in the last step.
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
