#pragma once

#include "kinds/flocks/boid_steering.h"
#include "kinds/flocks/perch_sites.h"

namespace ember::flocks {

/// How near to its place an agent stops steering, and touches down along a smooth curve.
double flareDistanceOf(const ai::StateMachine::Action& land, double radius);

/// Upwards, and away from what the agent last noticed or else straight ahead.
glm::dvec3 takeOffDirectionOf(const AgentActivity& activity, const glm::dvec3& position,
                              const glm::dvec3& heading);

/// Lands a flock's agents, holds them on their surfaces and launches them, over one step. Agents
/// are visited in order, so that two do not choose the same place.
class Perching {
public:
    /// The step must have a machine.
    explicit Perching(const FlockStep& flockStep)
        : flockStep_(flockStep), sites_(flockStep.step, flockStep.flock.radius) {}

    /// Before the agents steer: follows each one's place, and gives one to each that has begun to
    /// land.
    void updateSites(std::vector<AgentActivity>& activities);

    /// After they have moved: replaces the motion of one that is on its surface, or is leaving it.
    void constrain(const agents::AgentState& before, agents::AgentState& after, AgentRef agent);

    /// Puts a new agent on its surface, if its first state lands.
    void placeAtStart(agents::AgentState& body, AgentRef agent);

private:
    bool chooseSite(std::uint64_t id, AgentActivity& activity);
    bool staysOnSurface(AgentActivity& activity) const;
    void setPhase(Perch& perch, Perch::Phase phase) const;
    void beginFlare(const agents::AgentState& body, const ai::StateMachine::Action& land,
                    const glm::dvec3& facing, Perch& perch);
    void holdOnSurface(agents::AgentState& body, AgentRef agent);
    void launch(const agents::AgentState& before, agents::AgentState& after, AgentRef agent) const;
    double seconds() const {
        return toSeconds(flockStep_.step.until - flockStep_.step.interval.begin);
    }

    const FlockStep& flockStep_;
    PerchSites sites_;
};

} // namespace ember::flocks
