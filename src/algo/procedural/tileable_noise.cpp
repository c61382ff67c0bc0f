#include "algo/procedural/tileable_noise.h"

#include "core/hash.h"

#include <algorithm>

namespace ember::procedural {
namespace {

/// Two numbers from 0 to 1 for a point of a lattice that repeats.
glm::dvec2 latticeRandom(glm::dvec2 corner, glm::ivec2 cells, std::uint64_t seed) {
    const glm::u64vec2 wrapped = glm::mod(corner + 0.5, glm::dvec2(cells));
    const std::uint64_t bits = hashCombine(hashCombine(seed, wrapped.x), wrapped.y);
    return {hashToUnitInterval(bits), hashToUnitInterval(mixBits(bits))};
}

double tileableOctave(glm::dvec2 uv, glm::ivec2 cells, std::uint64_t seed) {
    const glm::dvec2 point = uv * glm::dvec2(cells);
    const glm::dvec2 within = glm::fract(point);
    const auto slopeFrom = [&](glm::dvec2 corner) {
        const glm::dvec2 gradient =
            2.0 * latticeRandom(glm::floor(point) + corner, cells, seed) - 1.0;
        return glm::dot(gradient, within - corner);
    };
    const glm::dvec2 weight = within * within * within * (within * (6.0 * within - 15.0) + 10.0);
    return glm::mix(glm::mix(slopeFrom({0, 0}), slopeFrom({1, 0}), weight.x),
                    glm::mix(slopeFrom({0, 1}), slopeFrom({1, 1}), weight.x), weight.y);
}

} // namespace

double tileableNoise(glm::dvec2 uv, glm::ivec2 cells, std::uint64_t seed, int octaves) {
    double sum = 0;
    double amplitude = 1;
    for (int octave = 0; octave < octaves; ++octave, amplitude /= 2, cells *= 2)
        sum += amplitude * tileableOctave(uv + 0.37 * octave, cells, hashCombine(seed, octave));
    return 0.5 + 0.85 * sum;
}

CellSample tileableCells(glm::dvec2 uv, glm::ivec2 cells, std::uint64_t seed) {
    const glm::dvec2 point = uv * glm::dvec2(cells);
    CellSample sample{9, 9, 0};
    for (int i = 0; i < 25; ++i) {
        const glm::dvec2 cell = glm::floor(point) + glm::dvec2(glm::ivec2(i % 5, i / 5) - 2);
        const glm::dvec2 jitter = latticeRandom(cell, cells, seed);
        const double distance = glm::distance(point, cell + 0.1 + 0.8 * jitter);
        if (distance < sample.nearest)
            sample = {distance, sample.nearest, glm::fract(97 * jitter.x)};
        else
            sample.second = std::min(sample.second, distance);
    }
    return sample;
}

} // namespace ember::procedural
