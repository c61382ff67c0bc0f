#include "algo/geometry/triangulation.h"

#include <vector>

namespace ember::geometry {
namespace {

constexpr double minParallaxSine = 0.0175;

/// When there are many rays, only pairs among about this many are tried.
constexpr std::size_t maxRaysPaired = 12;

/// Minimises the error in metres, or in pixels at the depth of `estimate` if that is given.
glm::dvec3 leastSquaresIntersection(std::span<const CameraRay> rays,
                                    const std::optional<glm::dvec3>& estimate) {
    glm::dmat3 sum(0);
    glm::dvec3 rightHandSide(0);
    for (const auto& [ray, pixelsPerRadian] : rays) {
        const double weight = estimate ? pixelsPerRadian / glm::distance(*estimate, ray.origin) : 1;
        const glm::dmat3 projection =
            (glm::dmat3(1) - glm::outerProduct(ray.direction, ray.direction)) * (weight * weight);
        sum += projection;
        rightHandSide += projection * ray.origin;
    }
    return glm::inverse(sum) * rightHandSide;
}

} // namespace

double CameraRay::reprojectionError(const glm::dvec3& point) const {
    const double along = glm::dot(point - ray.origin, ray.direction);
    return along > 1e-9 ? pixelsPerRadian * glm::distance(ray.at(along), point) / along : 1e9;
}

std::optional<glm::dvec3> triangulate(std::span<const CameraRay> rays, double tolerance) {
    const std::size_t stride = rays.size() / maxRaysPaired + 1;
    std::optional<glm::dvec3> best;
    double bestCost = 0;
    for (std::size_t i = 0; i < rays.size(); i += stride) {
        for (std::size_t k = i + stride; k < rays.size(); k += stride) {
            if (glm::length(glm::cross(rays[i].ray.direction, rays[k].ray.direction)) <
                minParallaxSine)
                continue;
            const std::array pair{rays[i], rays[k]};
            const glm::dvec3 point =
                leastSquaresIntersection(pair, leastSquaresIntersection(pair, std::nullopt));
            double cost = 0;
            for (const CameraRay& cameraRay : rays)
                cost += std::min(cameraRay.reprojectionError(point), tolerance);
            if (std::max(pair[0].reprojectionError(point), pair[1].reprojectionError(point)) <
                    tolerance &&
                (!best || cost < bestCost))
                std::tie(best, bestCost) = std::pair(point, cost);
        }
    }
    if (!best)
        return std::nullopt;
    std::vector<CameraRay> inliers(rays.begin(), rays.end());
    std::erase_if(inliers, [&](const CameraRay& cameraRay) {
        return cameraRay.reprojectionError(*best) >= tolerance;
    });
    return leastSquaresIntersection(inliers, best);
}

} // namespace ember::geometry
