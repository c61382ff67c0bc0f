#pragma once

#include "ai/machine_agent.h"
#include "kinds/characters/locomotion_controller.h"

namespace ember::characters {

/// Advances a character's actors by one step: each is moved and animated, and then runs its state
/// machine. An actor reads only the scene's previous state, so actors can be updated in any order
/// and on any thread.
class CharacterUpdate {
public:
    /// The first step has zero length and only initialises the actors.
    CharacterUpdate(const sim::Step& step, bool isFirst);

    const StepContext& stepContext() const { return context_; }

    /// A crowd starts on a jittered grid.
    Actor spawnActor(std::int64_t index) const;
    void advance(Actor& actor, std::vector<sim::Event>& raised) const;
    void addVariableNotes(Actor actor, sim::DebugOverlay& overlay) const;

private:
    std::vector<rigs::ClipEvent> moveAndAnimate(Actor& actor) const;
    void updateBehaviour(Actor& actor, const std::vector<rigs::ClipEvent>& events,
                         std::vector<sim::Event>& raised) const;
    glm::dvec3 centreOf(const Actor& actor) const;

    StepContext context_;
    LocomotionController locomotion_;
    collision::Occluders ground_;
    Interval interval_;
    glm::dvec3 anchorVelocity_; ///< The velocity that keys or a parent give the object.
    ai::StateMachine machine_;
    std::optional<ai::CompiledStateMachine> compiled_;
    std::optional<ai::MachineContext> machineContext_;
};

} // namespace ember::characters
