#pragma once

#include "algo/agents/neighbour_grid.h"
#include "algo/dynamics/ballistic_step.h"
#include "algo/geometry/rotation.h"

#include <optional>

/// Steering behaviours, after Reynolds. Each behaviour returns a steering force as a fraction of
/// the agent's maximum force, so its length is at most 1.
namespace ember::agents {

/// The motion and limits of an agent that steers.
struct SteeringAgent : dynamics::KinematicState {
    glm::dvec3 heading{0, 0, -1}; ///< A unit vector, even at rest.
    double radius = 0;
    double maxSpeed = 1;
    double maxAcceleration = 1;
    bool canStop = true;
    bool isPlanar = false;

    /// Removes the vertical component of a vector if the agent is planar.
    glm::dvec3 constrain(const glm::dvec3& vector) const {
        return {vector.x, isPlanar ? 0 : vector.y, vector.z};
    }
};

inline glm::dvec3 clampToUnitLength(const glm::dvec3& vector) {
    const double squared = glm::dot(vector, vector);
    return squared > 1 ? vector / std::sqrt(squared) : vector;
}

/// An agent tries to reach its desired velocity within this time.
constexpr double responseSeconds = 0.25;

inline glm::dvec3 matchVelocity(const SteeringAgent& self, const glm::dvec3& desired) {
    return clampToUnitLength((desired - self.velocity) /
                             (self.maxAcceleration * responseSeconds + 1e-12));
}

/// Steers along `direction` at full speed. Returns zero if `direction` has no length.
inline glm::dvec3 seekDirection(const SteeringAgent& self, const glm::dvec3& direction) {
    glm::dvec3 desiredDirection = geometry::normalizeOr(self.constrain(direction), glm::dvec3(0));
    if (desiredDirection == glm::dvec3(0))
        return desiredDirection;

    // An agent that cannot stop reverses its direction by turning instead of braking.
    if (const double ahead = glm::dot(desiredDirection, self.heading); ahead < 0 && !self.canStop)
        desiredDirection = geometry::normalizeOr(desiredDirection - self.heading * ahead,
                                                 geometry::rightOf(self.heading));
    return matchVelocity(self, desiredDirection * self.maxSpeed);
}

/// Steers to stop at a goal that may be moving. The agent starts to slow down at `slowingRadius`,
/// or earlier if it needs more distance to brake.
glm::dvec3 arriveAt(const SteeringAgent& self, const dynamics::KinematicState& goal,
                    double slowingRadius);

/// Predicts where `other` will be by the time the agent could reach it, looking at most
/// `maxSeconds` ahead.
glm::dvec3 predictPosition(const SteeringAgent& self, const AgentState& other, double maxSeconds);

/// Steers sideways if the two agents would otherwise pass too closely within `seconds`. Agents that
/// meet head on both keep right.
glm::dvec3 avoidAgent(const SteeringAgent& self, const AgentState& other, double seconds);

/// Steers along and away from a surface that the agent would hit at `hitFraction` of its
/// look-ahead.
glm::dvec3 avoidSurface(const SteeringAgent& self, const glm::dvec3& normal, double hitFraction);

/// Sums weighted steering forces. The caller limits the sum to the agent's maximum force.
class SteeringAccumulator {
public:
    /// With `byPriority`, forces draw on a budget of 1 in the order in which they are added. Once
    /// the budget is exhausted, later forces are dropped.
    explicit SteeringAccumulator(bool byPriority) : byPriority_(byPriority) {}

    /// Returns the part of the weighted force that was added to the sum.
    glm::dvec3 add(const glm::dvec3& force, double weight) {
        const glm::dvec3 granted = byPriority_ ? allocate(force * weight) : force * weight;
        sum_ += granted;
        return granted;
    }
    bool isExhausted() const { return budget_ <= 0; }
    const glm::dvec3& sum() const { return sum_; }

private:
    glm::dvec3 allocate(const glm::dvec3& desired);

    bool byPriority_;
    double budget_ = 1;
    glm::dvec3 sum_{0};
};

} // namespace ember::agents
