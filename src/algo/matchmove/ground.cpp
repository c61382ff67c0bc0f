#include "algo/matchmove/ground.h"

#include "algo/geometry/rotation.h"
#include "core/hash.h"

#include <algorithm>

namespace ember {

/// The normal is the direction of least variance, which is the dominant eigenvector of the scatter
/// matrix's cofactor matrix. Power iteration finds it.
std::optional<Ray> planeThrough(std::span<const glm::dvec3> points, const glm::dvec3& above) {
    glm::dvec3 middle(0);
    for (const glm::dvec3& point : points)
        middle += point / static_cast<double>(points.size());
    glm::dmat3 scatter(0);
    for (const glm::dvec3& point : points)
        scatter += glm::outerProduct(point - middle, point - middle);
    const auto traceOf = [](const glm::dmat3& m) { return m[0][0] + m[1][1] + m[2][2]; };
    const glm::dmat3 cofactors = normalMatrix(scatter);
    if (!(traceOf(cofactors) > 1e-4 * traceOf(scatter) * traceOf(scatter)))
        return std::nullopt;

    glm::dvec3 normal = above - middle;
    for (int round = 0; round < 20; ++round)
        normal = directionOf(cofactors * normal / traceOf(cofactors), {0, 1, 0});
    return Ray{middle, normal};
}

std::vector<glm::dvec3> likelyGround(std::span<const glm::dvec3> points, const Ray& eyeAndUp) {
    constexpr int tries = 500;
    constexpr double slackPerMetre = 0.004;
    std::vector<glm::dvec3> best;
    for (std::uint64_t i = 0; i < tries && !points.empty(); ++i) {
        const auto any = [&](std::uint64_t corner) {
            return points[combine(i, corner) % points.size()];
        };
        const std::optional<Ray> plane =
            planeThrough(std::array{any(0), any(1), any(2)}, eyeAndUp.origin);
        if (!plane || glm::dot(plane->direction, eyeAndUp.direction) < 0.35)
            continue;
        std::vector<glm::dvec3> on;
        std::ranges::copy_if(points, std::back_inserter(on), [&](const glm::dvec3& point) {
            return std::abs(glm::dot(point - plane->origin, plane->direction)) <
                   slackPerMetre * glm::distance(point, eyeAndUp.origin);
        });
        if (on.size() > best.size())
            best = std::move(on);
    }
    return best;
}

} // namespace ember
