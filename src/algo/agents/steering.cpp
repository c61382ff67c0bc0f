#include "algo/agents/steering.h"

#include <algorithm>

namespace ember::agents {
namespace {

/// Agents keep apart by this multiple of the sum of their radii.
constexpr double avoidanceRadiusScale = 1.6;

} // namespace

glm::dvec3 arriveAt(const SteeringAgent& self, const dynamics::KinematicState& goal,
                    double slowingRadius) {
    const glm::dvec3 offset = self.constrain(goal.position - self.position);
    const double distance = glm::length(offset);

    // Plan to brake with half the maximum force, and close the final gap without overshoot.
    const double speed =
        std::min({self.maxSpeed * std::min(1.0, distance / (slowingRadius + 1e-9)),
                  std::sqrt(self.maxAcceleration * distance), distance / (3 * responseSeconds)});
    return matchVelocity(self,
                         goal.velocity + geometry::normalizeOr(offset, glm::dvec3(0)) * speed);
}

glm::dvec3 predictPosition(const SteeringAgent& self, const AgentState& other, double maxSeconds) {
    const glm::dvec3 position = other.position;
    const double seconds = glm::distance(position, self.position) / (self.maxSpeed + 1e-9);
    return position + glm::dvec3(other.velocity) * std::min(seconds, maxSeconds);
}

glm::dvec3 avoidAgent(const SteeringAgent& self, const AgentState& other, double seconds) {
    const glm::dvec3 offset = glm::dvec3(other.position) - self.position;
    const glm::dvec3 closing = self.velocity - glm::dvec3(other.velocity);
    const double closestTime = glm::dot(offset, closing) / (glm::dot(closing, closing) + 1e-12);
    const glm::dvec3 closestOffset = offset - closing * closestTime;
    const double clearance = avoidanceRadiusScale * (self.radius + other.radius);
    if (closestTime <= 0 || closestTime >= seconds || glm::length(closestOffset) >= clearance)
        return glm::dvec3(0);

    const glm::dvec3 away =
        geometry::rightOf(geometry::normalizeOr(closing, self.heading)) * (0.05 * clearance) -
        closestOffset;
    return geometry::normalizeOr(away, geometry::rightOf(self.heading)) *
           (1 - closestTime / seconds);
}

glm::dvec3 avoidSurface(const SteeringAgent& self, const glm::dvec3& normal, double hitFraction) {
    const glm::dvec3 along = self.heading - normal * glm::dot(self.heading, normal);
    return clampToUnitLength(
        (geometry::normalizeOr(along, geometry::rightOf(self.heading)) + normal) *
        (1.5 * (1 - hitFraction)));
}

glm::dvec3 SteeringAccumulator::allocate(const glm::dvec3& desired) {
    const double length = glm::length(desired);
    const double spent = std::min(length, budget_);
    budget_ -= spent;
    return desired * (spent > 0 ? spent / length : 0);
}

} // namespace ember::agents
