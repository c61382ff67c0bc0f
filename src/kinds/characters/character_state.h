#pragma once

#include "kinds/characters/actor.h"

namespace ember {

/// The simulation state of a character object: one actor, or all the actors of a crowd.
class CharacterState : public State {
public:
    std::unique_ptr<State> clone() const override {
        return std::make_unique<CharacterState>(*this);
    }
    std::size_t bytes() const override;
    void advance(const Step& step) override;

    /// Leaves out actors in a final state. Null before the first step.
    Crowd crowd() const override { return crowd_; }
    Stance stance(const Document& document, const Object& object, Ticks time,
                  const DocumentPtr& reached) const override;
    void addCalls(std::vector<Call>& calls) const override;
    std::vector<Journal> journals() const override;
    std::optional<ScriptFault> scriptFault() const override;

    void present(const Moment& moment, FrameObject& shown) const override;
    void explain(const Step& step, std::optional<std::uint64_t> member,
                 Insight& insight) const override;

private:
    /// Immutable, so that pose overrides and checkpoints can share it.
    std::shared_ptr<const std::vector<Actor>> actors_ = std::make_shared<std::vector<Actor>>();
    Crowd crowd_;
};

} // namespace ember
