#include "algo/noise/noise.h"

#include "core/hash.h"

#include <cmath>

namespace ember::noise {
namespace {

template <class Share>
Share smootherStep(const Share& t) {
    return t * t * t * (t * (6.0 * t - 15.0) + 10.0);
}

/// `layer(scale, shift, seed)` is the noise at the point times the scale, plus the shift.
template <class Layer>
double sumOfOctaves(Layer layer, std::uint64_t seed, int octaves, double persistence) {
    double sum = 0;
    double total = 0;
    double amplitude = 1;
    for (int octave = 0; octave < octaves; ++octave) {
        // Each octave is shifted, so that their zeros do not fall together.
        const std::uint64_t octaveSeed = hashCombine(seed, octave);
        sum +=
            amplitude * layer(std::ldexp(1.0, octave), hashToUnitInterval(octaveSeed), octaveSeed);
        total += amplitude;
        amplitude *= persistence;
    }
    return sum / total;
}

} // namespace

double perlinNoise(double x, std::uint64_t seed, std::int64_t period) {
    const auto slopeAt = [&](std::int64_t knot) {
        const std::int64_t localSeed =
            period > 0 ? knot - floorDivide(knot, period) * period : knot;
        return 2 * hashToUnitInterval(hashCombine(seed, localSeed)) - 1;
    };
    const auto cell = static_cast<std::int64_t>(std::floor(x));
    const double t = x - std::floor(x);
    const double fromLeft = slopeAt(cell) * t;
    const double fromRight = slopeAt(cell + 1) * (t - 1);
    return 2 * (fromLeft + (fromRight - fromLeft) * smootherStep(t));
}

double perlinNoise(const glm::dvec3& point, std::uint64_t seed) {
    const glm::ivec3 cell = glm::floor(point);
    const glm::dvec3 within = point - glm::dvec3(cell);
    const glm::dvec3 fade = smootherStep(within);
    constexpr std::int64_t stride = 0x100003;
    const auto fromCorner = [&](int x, int y, int z) {
        const std::uint64_t bits =
            hashCombine(seed, (cell.x + x) + stride * ((cell.y + y) + stride * (cell.z + z)));
        const glm::dvec3 slope =
            glm::dvec3(bits & 0xffU, (bits >> 8U) & 0xffU, (bits >> 16U) & 0xffU) / 127.5 - 1.0;
        return glm::dot(slope, within - glm::dvec3(x, y, z));
    };
    const auto fromEdge = [&](int y, int z) {
        return glm::mix(fromCorner(0, y, z), fromCorner(1, y, z), fade.x);
    };
    const auto fromFace = [&](int z) { return glm::mix(fromEdge(0, z), fromEdge(1, z), fade.y); };
    return glm::clamp(1.3 * glm::mix(fromFace(0), fromFace(1), fade.z), -1.0, 1.0);
}

double fractalNoise(CyclePhase phase, std::uint64_t seed, int octaves, double persistence) {
    const auto layer = [periodic = phase.withWholePeriod()](double scale, double shift,
                                                            std::uint64_t localSeed) {
        return perlinNoise(periodic.cycles * scale + shift, localSeed,
                           std::llround(periodic.period * scale));
    };
    return sumOfOctaves(layer, seed, octaves, persistence);
}

double fractalNoise(const glm::dvec3& point, std::uint64_t seed, int octaves, double persistence) {
    const auto layer = [&](double scale, double shift, std::uint64_t localSeed) {
        return perlinNoise(point * scale + shift, localSeed);
    };
    return sumOfOctaves(layer, seed, octaves, persistence);
}

} // namespace ember::noise
