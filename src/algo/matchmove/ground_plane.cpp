#include "algo/matchmove/ground_plane.h"

#include "algo/geometry/rotation.h"
#include "core/hash.h"

#include <algorithm>

namespace ember::matchmove {
namespace {

double traceOf(const glm::dmat3& matrix) {
    return matrix[0][0] + matrix[1][1] + matrix[2][2];
}

/// Whether the points with this scatter matrix spread less than 1% as far across a line as along
/// it. The result does not depend on their scale or their number.
bool isCollinear(const glm::dmat3& scatter) {
    constexpr double minVarianceRatio = 1e-4;
    const double squaredTrace = traceOf(scatter) * traceOf(scatter);
    const double eigenvaluePairProducts = (squaredTrace - traceOf(scatter * scatter)) / 2;
    return !(eigenvaluePairProducts > minVarianceRatio * squaredTrace);
}

} // namespace

/// The normal is the direction of least variance, which is the dominant eigenvector of the scatter
/// matrix's cofactor matrix. Power iteration finds it.
std::optional<geometry::Ray> fitPlane(std::span<const glm::dvec3> points, const glm::dvec3& above) {
    glm::dvec3 centroid(0);
    for (const glm::dvec3& point : points)
        centroid += point / static_cast<double>(points.size());
    glm::dmat3 scatter(0);
    for (const glm::dvec3& point : points)
        scatter += glm::outerProduct(point - centroid, point - centroid);
    if (isCollinear(scatter))
        return std::nullopt;

    const glm::dmat3 cofactors = geometry::normalMatrix(scatter);
    glm::dvec3 normal = above - centroid;
    for (int iteration = 0; iteration < 20; ++iteration)
        normal = geometry::normalizeOr(cofactors * normal / traceOf(cofactors), {0, 1, 0});
    return geometry::Ray{centroid, normal};
}

std::vector<glm::dvec3> findGroundInliers(std::span<const glm::dvec3> points,
                                          const geometry::Ray& cameraAndUp) {
    constexpr int tries = 500;
    constexpr double tolerancePerMetre = 0.004;
    std::vector<glm::dvec3> best;
    for (std::uint64_t i = 0; i < tries && !points.empty(); ++i) {
        const auto any = [&](std::uint64_t corner) {
            return points[hashCombine(i, corner) % points.size()];
        };
        const std::optional<geometry::Ray> plane =
            fitPlane(std::array{any(0), any(1), any(2)}, cameraAndUp.origin);
        if (!plane || glm::dot(plane->direction, cameraAndUp.direction) < 0.35)
            continue;
        std::vector<glm::dvec3> inliers;
        std::ranges::copy_if(points, std::back_inserter(inliers), [&](const glm::dvec3& point) {
            return std::abs(glm::dot(point - plane->origin, plane->direction)) <
                   tolerancePerMetre * glm::distance(point, cameraAndUp.origin);
        });
        if (inliers.size() > best.size())
            best = std::move(inliers);
    }
    return best;
}

} // namespace ember::matchmove
