#pragma once

#include "core/loop.h"

#include <glm/glm.hpp>

#include <cstdint>

namespace ember::noise {

/// Perlin's gradient noise in one dimension: smooth, within ±1, and zero at whole numbers.
/// It repeats after `period` unless that is 0.
double perlinNoise(double x, std::uint64_t seed, std::int64_t period = 0);

/// A sum of octaves, each with twice the frequency and `persistence` times the amplitude of the
/// previous octave, normalised to stay within ±1.
double fractalNoise(CyclePhase phase, std::uint64_t seed, int octaves, double persistence);

/// Three-dimensional versions of the two functions above.
double perlinNoise(const glm::dvec3& point, std::uint64_t seed);
double fractalNoise(const glm::dvec3& point, std::uint64_t seed, int octaves, double persistence);

} // namespace ember::noise
