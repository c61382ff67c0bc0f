#include "algo/agents/steering.h"

#include <algorithm>

namespace ember {
namespace {

/// Agents keep apart by this multiple of the sum of their radii.
constexpr double personalSpace = 1.6;

} // namespace

glm::dvec3 arriveAt(const Steerer& self, const Motion& goal, double slowing) {
    const glm::dvec3 offset = self.usable(goal.position - self.position);
    const double distance = glm::length(offset);

    // Plan to brake with half the maximum force, and close the final gap without overshoot.
    const double speed =
        std::min({self.maxSpeed * std::min(1.0, distance / (slowing + 1e-9)),
                  std::sqrt(self.maxAcceleration * distance), distance / (3 * responseSeconds)});
    return matchVelocity(self, goal.velocity + directionOf(offset, glm::dvec3(0)) * speed);
}

glm::dvec3 foresee(const Steerer& self, const Body& other, double mostSeconds) {
    const glm::dvec3 position = other.position;
    const double seconds = glm::distance(position, self.position) / (self.maxSpeed + 1e-9);
    return position + glm::dvec3(other.velocity) * std::min(seconds, mostSeconds);
}

glm::dvec3 sidestep(const Steerer& self, const Body& other, double seconds) {
    const glm::dvec3 offset = glm::dvec3(other.position) - self.position;
    const glm::dvec3 closing = self.velocity - glm::dvec3(other.velocity);
    const double soonest = glm::dot(offset, closing) / (glm::dot(closing, closing) + 1e-12);
    const glm::dvec3 miss = offset - closing * soonest;
    const double room = personalSpace * (self.radius + other.radius);
    if (soonest <= 0 || soonest >= seconds || glm::length(miss) >= room)
        return glm::dvec3(0);

    const glm::dvec3 away = rightOf(directionOf(closing, self.heading)) * (0.05 * room) - miss;
    return directionOf(away, rightOf(self.heading)) * (1 - soonest / seconds);
}

glm::dvec3 veerOff(const Steerer& self, const glm::dvec3& normal, double share) {
    const glm::dvec3 along = self.heading - normal * glm::dot(self.heading, normal);
    return atMostOne((directionOf(along, rightOf(self.heading)) + normal) * (1.5 * (1 - share)));
}

glm::dvec3 Urges::spend(const glm::dvec3& wanted) {
    const double length = glm::length(wanted);
    const double spent = std::min(length, left_);
    left_ -= spent;
    return wanted * (spent > 0 ? spent / length : 0);
}

} // namespace ember
