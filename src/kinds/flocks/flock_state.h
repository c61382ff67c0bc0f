#pragma once

#include "kinds/flocks/pilot.h"

namespace ember {

/// The simulated state of a flock. Agents are stored oldest first.
class FlockState : public State {
public:
    std::unique_ptr<State> clone() const override { return std::make_unique<FlockState>(*this); }
    std::size_t bytes() const override;

    void advance(const Step& step) override;
    Crowd crowd() const override { return crowd_; }
    void present(const Moment& moment, FrameObject& shown) const override;

    void explain(const Step& step, std::optional<std::uint64_t> member,
                 Insight& insight) const override;

private:
    /// Spawns new agents, or removes the newest, to match the flock's count.
    void recruit(const Situation& situation, std::vector<Body>& bodies);

    Crowd crowd_ = std::make_shared<const std::vector<Body>>();
    Agents agents_;
    std::uint64_t nextId_ = 0;
    bool lackedRoom_ = false;
};

} // namespace ember
