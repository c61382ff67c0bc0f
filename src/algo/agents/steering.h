#pragma once

#include "algo/agents/neighbour_grid.h"
#include "algo/dynamics/flight.h"
#include "algo/geometry/rotation.h"

#include <optional>

/// Steering after Reynolds. Each function gives an urge: a share of the steerer's greatest force,
/// so at most one long.
namespace ember {

struct Steerer : Motion {
    glm::dvec3 heading{0, 0, -1}; ///< Of length one, even at rest.
    double radius = 0;
    double maxSpeed = 1;
    double maxAcceleration = 1;
    bool canStop = true;
    bool keepsLevel = false;

    /// The part of a vector that it can do anything about.
    glm::dvec3 usable(const glm::dvec3& vector) const {
        return {vector.x, keepsLevel ? 0 : vector.y, vector.z};
    }
};

inline glm::dvec3 atMostOne(const glm::dvec3& vector) {
    const double squared = glm::dot(vector, vector);
    return squared > 1 ? vector / std::sqrt(squared) : vector;
}

/// A steerer tries to put its velocity right within this time.
constexpr double responseSeconds = 0.25;

inline glm::dvec3 matchVelocity(const Steerer& self, const glm::dvec3& wanted) {
    return atMostOne((wanted - self.velocity) / (self.maxAcceleration * responseSeconds + 1e-12));
}

/// At full speed. Nothing if `direction` has no length.
inline glm::dvec3 headAlong(const Steerer& self, const glm::dvec3& direction) {
    glm::dvec3 way = directionOf(self.usable(direction), glm::dvec3(0));
    if (way == glm::dvec3(0))
        return way;

    // One that cannot stop gets to what is behind it by turning, and not by braking.
    if (const double ahead = glm::dot(way, self.heading); ahead < 0 && !self.canStop)
        way = directionOf(way - self.heading * ahead, rightOf(self.heading));
    return matchVelocity(self, way * self.maxSpeed);
}

/// Comes to rest at a point that may be moving, and starts to slow down no later than `slowing`.
glm::dvec3 arriveAt(const Steerer& self, const Motion& goal, double slowing);

/// Where another will be when the steerer could reach it, but no later than `mostSeconds`.
glm::dvec3 foresee(const Steerer& self, const Body& other, double mostSeconds);

/// Sideways, if the two would otherwise pass too closely within `seconds`. Head on, both keep
/// right.
glm::dvec3 sidestep(const Steerer& self, const Body& other, double seconds);

/// Along a surface and off it, for one who would touch it after `share` of their look ahead.
glm::dvec3 veerOff(const Steerer& self, const glm::dvec3& normal, double share);

/// Adds up weighted urges, and keeps the sum within the force that there is.
class Urges {
public:
    /// By priority, each spends from a budget of one, and those that come too late get nothing.
    explicit Urges(bool byPriority) : byPriority_(byPriority) {}

    /// Returns what it added to the sum.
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
