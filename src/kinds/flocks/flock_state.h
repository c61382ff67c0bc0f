#pragma once

#include "kinds/flocks/boid_steering.h"
#include "kinds/flocks/perching.h"

namespace ember::flocks {

/// The simulated state of a flock. Agents are stored oldest first.
class FlockState : public sim::State {
public:
    std::unique_ptr<sim::State> clone() const override {
        return std::make_unique<FlockState>(*this);
    }
    std::size_t bytes() const override;

    void advance(const sim::Step& step) override;
    sim::CrowdSnapshot crowd() const override { return crowd_; }
    void addStimuli(std::vector<sim::Stimulus>& stimuli) const override;
    std::vector<sim::StateHistory> stateHistories() const override;
    std::optional<sim::ScriptFailure> scriptFailure() const override;
    void present(const sim::StateContext& context, sim::FrameObject& frameObject) const override;

    void addOverlay(const sim::Step& step, std::optional<std::uint64_t> agentId,
                    sim::DebugOverlay& overlay) const override;

private:
    /// Spawns new agents, or removes the newest, to match the flock's count.
    void updateAgentCount(const FlockStep& flockStep, std::vector<agents::AgentState>& bodies);

    /// `bodies` are the agents after the step, with any new ones.
    void runMachine(const FlockStep& flockStep, Perching& perching,
                    std::vector<agents::AgentState>& bodies);

    sim::CrowdSnapshot crowd_ = std::make_shared<const std::vector<agents::AgentState>>();
    AgentArrays agents_;
    std::uint64_t nextId_ = 0;
    bool spawnFailed_ = false;
};

} // namespace ember::flocks
