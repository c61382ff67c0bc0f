#pragma once

#include <glm/glm.hpp>

namespace ember {

/// A float resolves a position 100 km away only to 8 mm. From about this many metres on, a
/// coordinate is stored as a float plus a remainder, whose sum is as precise there as a float is at
/// the origin.
constexpr float splitFloatThreshold = 32;

/// The float rounding error of each coordinate at or beyond the threshold; 0 for the others.
inline glm::vec3 splitFloatRemainder(const glm::dvec3& position) {
    const glm::vec3 rounded(position);
    return glm::mix(glm::vec3(0), glm::vec3(position - glm::dvec3(rounded)),
                    glm::greaterThanEqual(glm::abs(rounded), glm::vec3(splitFloatThreshold)));
}

} // namespace ember
