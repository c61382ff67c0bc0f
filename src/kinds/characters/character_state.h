#pragma once

#include "kinds/characters/actor.h"

namespace ember::characters {

/// The simulation state of a character object: one actor, or all the actors of a crowd.
class CharacterState : public sim::State {
public:
    std::unique_ptr<sim::State> clone() const override {
        return std::make_unique<CharacterState>(*this);
    }
    std::size_t bytes() const override;
    void advance(const sim::Step& step) override;

    /// Leaves out actors in a final state. Null before the first step.
    sim::CrowdSnapshot crowd() const override { return crowd_; }
    sim::PoseOverride poseOverride(const model::Document& document, const model::Object& object,
                                   Ticks time,
                                   const model::DocumentPtr& ikGoalDocument) const override;
    void addStimuli(std::vector<sim::Stimulus>& stimuli) const override;
    std::vector<sim::StateHistory> stateHistories() const override;
    std::optional<sim::ScriptFailure> scriptFailure() const override;

    void present(const sim::StateContext& context, sim::FrameObject& frameObject) const override;
    void addOverlay(const sim::Step& step, std::optional<std::uint64_t> instanceId,
                    sim::DebugOverlay& overlay) const override;

private:
    /// Immutable, so that pose overrides and checkpoints can share it.
    std::shared_ptr<const std::vector<Actor>> actors_ = std::make_shared<std::vector<Actor>>();
    sim::CrowdSnapshot crowd_;
};

} // namespace ember::characters
