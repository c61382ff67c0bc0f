#pragma once

#include "ai/state_machine_instance.h"
#include "algo/procedural/scatter.h"

namespace ember::flocks {

/// An agent's place on a surface, and its progress to or from there.
struct Perch {
    enum class Phase { Airborne, Approaching, TouchingDown, Perched };

    Phase phase = Phase::Airborne;
    Ticks phaseStart = distantPast;

    /// The place follows the surface as it moves and deforms.
    model::ObjectId object{};
    std::size_t surface = 0;
    std::size_t vertexCount = 0; ///< The place is lost if the surface's mesh has another count.
    procedural::MeshLocation location{};
    glm::dvec3 facing{0, 0, -1}; ///< In the object's space.

    /// In world space. At rest, the agent's centre is `lift` from the point of contact.
    dynamics::KinematicState centre{};
    glm::dvec3 lift{0};

    /// The agent's motion relative to `centre` when it began to touch down, and how long that
    /// takes.
    dynamics::KinematicState flare{};
    double flareSeconds = 1;

    /// How far the agent is drawn standing on the point of contact, from 0 in flight to 1 at rest.
    double contactWeight = 0;

    bool isOnSurface() const { return phase >= Phase::TouchingDown; }
};

/// The animations that a state can play, in the order of `agentClipNames`.
enum class AgentClip { Move, Glide, Rest };

inline const std::vector<std::string> agentClipNames{"move", "glide", "rest"};

/// What an agent of a flock with a state machine is doing.
struct AgentActivity {
    struct PlayingClip {
        int state;
        AgentClip clip;
        double speed;
    };

    ai::StateMachineInstance machine;
    std::vector<PlayingClip> clips; ///< Only the last is shown.
    double extraCycles = 0;         ///< Wingbeats that cover no distance, as in a landing.
    Perch perch;
    std::vector<sim::Stimulus> stimuli; ///< The events sent in the last step.

    /// Null if no state has set a movement.
    ai::MoveTask* task() { return machine.moveTasks.empty() ? nullptr : &machine.moveTasks.back(); }
};

} // namespace ember::flocks
