#include "algo/geometry/triangulation.h"

#include <vector>

namespace ember {
namespace {

constexpr double leastSineApart = 0.0175;

/// When there are many rays, only pairs among about this many are tried.
constexpr std::size_t mostLinesPaired = 12;

/// Minimises the error in metres, or in pixels at the depth of `estimate` if that is given.
glm::dvec3 nearestToAll(std::span<const SightLine> lines,
                        const std::optional<glm::dvec3>& roughly) {
    glm::dmat3 sum(0);
    glm::dvec3 pull(0);
    for (const auto& [ray, pixelsPerRadian] : lines) {
        const double weight = roughly ? pixelsPerRadian / glm::distance(*roughly, ray.origin) : 1;
        const glm::dmat3 across =
            (glm::dmat3(1) - glm::outerProduct(ray.direction, ray.direction)) * (weight * weight);
        sum += across;
        pull += across * ray.origin;
    }
    return glm::inverse(sum) * pull;
}

} // namespace

double SightLine::missOf(const glm::dvec3& point) const {
    const double along = glm::dot(point - ray.origin, ray.direction);
    return along > 1e-9 ? pixelsPerRadian * glm::distance(ray.at(along), point) / along : 1e9;
}

std::optional<glm::dvec3> triangulate(std::span<const SightLine> lines, double tolerance) {
    const std::size_t stride = lines.size() / mostLinesPaired + 1;
    std::optional<glm::dvec3> best;
    double leastCost = 0;
    for (std::size_t i = 0; i < lines.size(); i += stride) {
        for (std::size_t k = i + stride; k < lines.size(); k += stride) {
            if (glm::length(glm::cross(lines[i].ray.direction, lines[k].ray.direction)) <
                leastSineApart)
                continue;
            const std::array pair{lines[i], lines[k]};
            const glm::dvec3 point = nearestToAll(pair, nearestToAll(pair, std::nullopt));
            double cost = 0;
            for (const SightLine& line : lines)
                cost += std::min(line.missOf(point), tolerance);
            if (std::max(pair[0].missOf(point), pair[1].missOf(point)) < tolerance &&
                (!best || cost < leastCost))
                std::tie(best, leastCost) = std::pair(point, cost);
        }
    }
    if (!best)
        return std::nullopt;
    std::vector<SightLine> agreeing(lines.begin(), lines.end());
    std::erase_if(agreeing, [&](const SightLine& line) { return line.missOf(*best) >= tolerance; });
    return nearestToAll(agreeing, best);
}

} // namespace ember
