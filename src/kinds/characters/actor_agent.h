#pragma once

#include "ai/machine_agent.h"
#include "kinds/characters/step_context.h"

namespace ember::characters {

/// Lets a state machine drive an actor.
class ActorAgent : public ai::MachineAgent {
public:
    ActorAgent(const StepContext& context, Actor& actor) : context_(context), actor_(actor) {}

    const agents::AgentState& body() const override { return actor_.body; }
    double height() const override { return context_.height; }
    double distanceTo(const glm::dvec3& point) const override {
        return context_.distanceTo(actor_, point);
    }
    ai::Percepts perceive() const override;
    void playClip(const ai::StateMachine::Action& action, int state) override;
    void stopClips(int state) override { actor_.animation.fadeOutState(state); }
    bool isPlaying(const std::string& clip, int state) const override;
    bool hasClipEnded(const std::function<bool(int state)>& isIncluded) const override;
    void fireEmitter(const ai::StateMachine::Action& action,
                     std::vector<sim::Event>& raised) override;
    void onEventSent(const std::string& event, std::vector<sim::Event>& raised) override;
    std::vector<sim::Stimulus>& stimuli() override { return actor_.stimuli; }

private:
    const StepContext& context_;
    Actor& actor_;
};

} // namespace ember::characters
