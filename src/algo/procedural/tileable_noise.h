#pragma once

#include <glm/glm.hpp>

#include <cstdint>

namespace ember::procedural {

/// Noise that repeats over the unit square. `cells` is the number of features along each side.

/// Fractal gradient noise, mostly from 0 to 1, with a mean of 0.5.
double tileableNoise(glm::dvec2 uv, glm::ivec2 cells, std::uint64_t seed, int octaves);

/// Worley noise. Distances are in cells.
struct CellSample {
    double nearest;
    double second;
    double random; ///< From 0 to 1, for the nearest cell.
};

CellSample tileableCells(glm::dvec2 uv, glm::ivec2 cells, std::uint64_t seed);

} // namespace ember::procedural
