#pragma once

#include "algo/agents/neighbour_grid.h"
#include "algo/dynamics/flight.h"
#include "algo/geometry/rotation.h"

#include <optional>

/// Steering behaviours, after Reynolds. Each behaviour returns a steering force as a fraction of
/// the agent's maximum force, so its length is at most 1.
namespace ember {

/// The motion and limits of an agent that steers.
struct Steerer : Motion {
    glm::dvec3 heading{0, 0, -1}; ///< A unit vector, even at rest.
    double radius = 0;
    double maxSpeed = 1;
    double maxAcceleration = 1;
    bool canStop = true;
    bool keepsLevel = false;

    /// Removes the vertical component of a vector if the agent is planar.
    glm::dvec3 usable(const glm::dvec3& vector) const {
        return {vector.x, keepsLevel ? 0 : vector.y, vector.z};
    }
};

inline glm::dvec3 atMostOne(const glm::dvec3& vector) {
    const double squared = glm::dot(vector, vector);
    return squared > 1 ? vector / std::sqrt(squared) : vector;
}

/// An agent tries to reach its desired velocity within this time.
constexpr double responseSeconds = 0.25;

inline glm::dvec3 matchVelocity(const Steerer& self, const glm::dvec3& wanted) {
    return atMostOne((wanted - self.velocity) / (self.maxAcceleration * responseSeconds + 1e-12));
}

/// Steers along `direction` at full speed. Returns zero if `direction` has no length.
inline glm::dvec3 headAlong(const Steerer& self, const glm::dvec3& direction) {
    glm::dvec3 way = directionOf(self.usable(direction), glm::dvec3(0));
    if (way == glm::dvec3(0))
        return way;

    // An agent that cannot stop reverses its direction by turning instead of braking.
    if (const double ahead = glm::dot(way, self.heading); ahead < 0 && !self.canStop)
        way = directionOf(way - self.heading * ahead, rightOf(self.heading));
    return matchVelocity(self, way * self.maxSpeed);
}

/// Steers to stop at a goal that may be moving. The agent starts to slow down at `slowingRadius`,
/// or earlier if it needs more distance to brake.
glm::dvec3 arriveAt(const Steerer& self, const Motion& goal, double slowing);

/// Predicts where `other` will be by the time the agent could reach it, looking at most
/// `maxSeconds` ahead.
glm::dvec3 foresee(const Steerer& self, const Body& other, double mostSeconds);

/// Steers sideways if the two agents would otherwise pass too closely within `seconds`. Agents that
/// meet head on both keep right.
glm::dvec3 sidestep(const Steerer& self, const Body& other, double seconds);

/// Steers along and away from a surface that the agent would hit at `hitFraction` of its
/// look-ahead.
glm::dvec3 veerOff(const Steerer& self, const glm::dvec3& normal, double share);

/// Sums weighted steering forces, and limits the total to the agent's maximum force.
class Urges {
public:
    /// With `byPriority`, forces draw on a budget of 1 in the order in which they are added. Once
    /// the budget is exhausted, later forces are dropped.
    explicit Urges(bool byPriority) : byPriority_(byPriority) {}

    /// Returns the part of the weighted force that was added to the sum.
    glm::dvec3 add(const glm::dvec3& urge, double weight) {
        const glm::dvec3 granted = byPriority_ ? spend(urge * weight) : urge * weight;
        sum_ += granted;
        return granted;
    }
    bool isSpent() const { return left_ <= 0; }
    glm::dvec3 total() const { return atMostOne(sum_); }

private:
    glm::dvec3 spend(const glm::dvec3& wanted);

    bool byPriority_;
    double left_ = 1;
    glm::dvec3 sum_{0};
};

} // namespace ember
