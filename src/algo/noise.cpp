#include "algo/noise.h"

#include "core/hash.h"

#include <cmath>

namespace ember {
namespace {

template <class Share>
Share smootherStep(const Share& t) {
    return t * t * t * (t * (6.0 * t - 15.0) + 10.0);
}

template <class Point>
double sumOfOctaves(Point point, std::uint64_t seed, int octaves, double persistence) {
    double sum = 0;
    double total = 0;
    double strength = 1;
    for (int octave = 0; octave < octaves; ++octave) {
        // Each octave is shifted, so that their zeros do not fall together.
        const std::uint64_t octaveSeed = combine(seed, octave);
        sum += strength * perlinNoise(point + unitInterval(octaveSeed), octaveSeed);
        total += strength;
        strength *= persistence;
        point *= 2.0;
    }
    return sum / total;
}

} // namespace

double perlinNoise(double x, std::uint64_t seed) {
    const auto cell = static_cast<std::int64_t>(std::floor(x));
    const double t = x - std::floor(x);
    const double fromLeft = (2 * unitInterval(combine(seed, cell)) - 1) * t;
    const double fromRight = (2 * unitInterval(combine(seed, cell + 1)) - 1) * (t - 1);
    return 2 * (fromLeft + (fromRight - fromLeft) * smootherStep(t));
}

double perlinNoise(const glm::dvec3& point, std::uint64_t seed) {
    const glm::ivec3 cell = glm::floor(point);
    const glm::dvec3 within = point - glm::dvec3(cell);
    const glm::dvec3 fade = smootherStep(within);
    const auto fromCorner = [&](int x, int y, int z) {
        const std::uint64_t bits =
            combine(seed, (cell.x + x) + 0x100003L * ((cell.y + y) + 0x100003L * (cell.z + z)));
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

double fractalNoise(double x, std::uint64_t seed, int octaves, double persistence) {
    return sumOfOctaves(x, seed, octaves, persistence);
}

double fractalNoise(const glm::dvec3& point, std::uint64_t seed, int octaves, double persistence) {
    return sumOfOctaves(point, seed, octaves, persistence);
}

} // namespace ember
