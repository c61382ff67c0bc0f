#pragma once

#include <glm/glm.hpp>

namespace ember {

/// A float holds a place 100 km away only to 8 mm. So from this many metres on, a coordinate is
/// kept as a float and a remainder, whose sum is as fine there as a float is at the origin.
constexpr float farFromOrigin = 32;

/// What rounding to floats leaves out of each coordinate that is far; 0 for the others.
inline glm::vec3 remainderOf(const glm::dvec3& position) {
    const glm::vec3 rounded(position);
    return glm::mix(glm::vec3(0), glm::vec3(position - glm::dvec3(rounded)),
                    glm::greaterThanEqual(glm::abs(rounded), glm::vec3(farFromOrigin)));
}

} // namespace ember
