#pragma once

#include <glm/glm.hpp>

#include <cstdint>

namespace ember::procedural {

double distanceToStroke(glm::dvec2 point, glm::dvec2 from, glm::dvec2 to);

/// The distance to the strokes of an invented rune, which lies within ±0.7.
double glyphDistance(glm::dvec2 point, std::uint64_t index);

} // namespace ember::procedural
