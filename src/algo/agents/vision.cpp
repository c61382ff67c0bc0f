#include "algo/agents/vision.h"

#include "algo/geometry/rotation.h"
#include "core/memoize.h"
#include "core/portable_math.h"

namespace ember::agents {
namespace {

constexpr double foveaSpacing = 0.25;

/// Transforms from view space (right, up, forward) to world space.
glm::dmat3 viewpointAxes(const Viewpoint& viewpoint) {
    const glm::dvec3 right = geometry::rightOf(viewpoint.forward);
    return {right, glm::cross(right, viewpoint.forward), viewpoint.forward};
}

glm::dvec3 offAxisDirection(const glm::dvec2& towards, double turns) {
    const portable::SinCos angle = portable::sinCosTurns(turns);
    return {towards * angle.sin, angle.cos};
}

/// The distance at which a unit ray from the origin enters a sphere. Nothing if the ray misses.
std::optional<double> raySphereEntry(const glm::dvec3& centre, double radius,
                                     const glm::dvec3& ray) {
    const double along = glm::dot(centre, ray);
    const double squaredChord = radius * radius - (glm::dot(centre, centre) - along * along);
    if (squaredChord < 0 || along + std::sqrt(squaredChord) < 0)
        return std::nullopt;
    return std::max(0.0, along - std::sqrt(squaredChord));
}

Retina::Pixel retinaPixelFromHit(const collision::Occluders::Hit& hit,
                                 std::span<const VisionTarget> targets) {
    const auto target =
        std::find_if(targets.begin(), targets.end(), [&](const VisionTarget& candidate) {
            return candidate.occluder == hit.shapeIndex;
        });
    const bool isTarget = target != targets.end();
    return {isTarget ? Retina::Pixel::Content::Target : Retina::Pixel::Content::Occluder,
            static_cast<std::uint32_t>(isTarget ? target - targets.begin() : hit.shapeIndex),
            static_cast<float>(hit.distance)};
}

/// Each pixel's ray direction in view space (right, up, forward), or zero outside the disc.
std::vector<glm::dvec3> buildRetinaRays(double halfAngleTurns) {
    std::vector<glm::dvec3> rays;
    constexpr int middle = Retina::resolution / 2;
    for (int i = 0; i < Retina::resolution * Retina::resolution; ++i) {
        const glm::dvec2 point =
            glm::dvec2(i % Retina::resolution - middle, middle - i / Retina::resolution) /
            (middle + 0.5);
        const double radius = glm::length(point);
        const double angleFraction = radius * (foveaSpacing + (1 - foveaSpacing) * radius * radius);
        rays.push_back(radius > 1 ? glm::dvec3(0)
                                  : offAxisDirection(radius > 0 ? point / radius : point,
                                                     angleFraction * halfAngleTurns));
    }
    return rays;
}

std::shared_ptr<const std::vector<glm::dvec3>> memoizedRetinaRays(double halfAngleTurns) {
    return memoize<std::vector<glm::dvec3>, 16>(halfAngleTurns,
                                                [=] { return buildRetinaRays(halfAngleTurns); });
}

} // namespace

ViewCone::ViewCone(double degrees, double range)
    : halfAngleTurns_(degrees / 720), range_(range),
      minCosine_(portable::sinCosTurns(halfAngleTurns_).cos) {}

bool ViewCone::contains(const Viewpoint& viewpoint, const glm::dvec3& point) const {
    const double distance = glm::distance(point, viewpoint.position);
    return distance <= range_ &&
           (minCosine_ == -1 ||
            glm::dot(point - viewpoint.position, viewpoint.forward) >= minCosine_ * distance);
}

Retina ViewCone::render(const Viewpoint& viewpoint, const collision::Occluders& occluders,
                        std::span<const VisionTarget> targets) const {
    const glm::dmat3 axes = viewpointAxes(viewpoint);
    const auto rays = memoizedRetinaRays(halfAngleTurns_);
    Retina retina;
    for (const glm::dvec3& ray : *rays)
        retina.pixels.push_back(ray == glm::dvec3(0) ? Retina::Pixel()
                                                     : tracePixel({viewpoint.position, axes * ray},
                                                                  occluders, targets));
    return retina;
}

std::vector<bool> ViewCone::findVisibleTargets(const Viewpoint& viewpoint,
                                               const collision::Occluders& occluders,
                                               std::span<const VisionTarget> targets) const {
    constexpr double tolerance = 1e-6;
    const glm::dmat3 axes = viewpointAxes(viewpoint);
    const auto rays = memoizedRetinaRays(halfAngleTurns_);
    std::vector<bool> isVisible(targets.size());
    for (std::size_t id = 0; id < targets.size(); ++id) {
        // A ray hits the sphere only if the centre's projection on it is at least the tangent
        // length.
        const glm::dvec3 centre = (targets[id].centre - viewpoint.position) * axes;
        const double squaredTangent =
            glm::dot(centre, centre) - targets[id].radius * targets[id].radius;
        const double minProjection =
            squaredTangent > tolerance ? std::sqrt(squaredTangent) * (1 - tolerance) : -HUGE_VAL;
        for (const glm::dvec3& ray : *rays) {
            if (glm::dot(centre, ray) < minProjection || ray == glm::dvec3(0))
                continue;
            const Retina::Pixel pixel =
                tracePixel({viewpoint.position, axes * ray}, occluders, targets);
            if (pixel.content == Retina::Pixel::Content::Target)
                isVisible[pixel.id] = true;
            if (isVisible[id])
                break;
        }
    }
    return isVisible;
}

Retina::Pixel ViewCone::tracePixel(const geometry::Ray& ray, const collision::Occluders& occluders,
                                   std::span<const VisionTarget> targets) const {
    Retina::Pixel pixel{Retina::Pixel::Content::Background, 0, static_cast<float>(range_)};
    for (std::uint32_t id = 0; id < targets.size(); ++id) {
        const auto depth =
            raySphereEntry(targets[id].centre - ray.origin, targets[id].radius, ray.direction);
        if (depth && !targets[id].occluder && *depth < pixel.depth)
            pixel = {Retina::Pixel::Content::Target, id, static_cast<float>(*depth)};
    }
    const auto hit = occluders.raycast(ray.origin, ray.at(pixel.depth));
    return hit ? retinaPixelFromHit(*hit, targets) : pixel;
}

geometry::Polylines ViewCone::wireframe(const Viewpoint& viewpoint) const {
    constexpr int segments = 48;
    const glm::dmat3 axes = viewpointAxes(viewpoint) * range_;
    geometry::Polylines lines{{viewpoint.position}, {viewpoint.position}, {}};
    for (int i = 0; i <= segments; ++i) {
        const double across = halfAngleTurns_ * (2.0 * i / segments - 1);
        const portable::SinCos round = portable::sinCosTurns(1.0 * i / segments);
        lines[0].push_back(viewpoint.position + axes * offAxisDirection({1, 0}, across));
        lines[1].push_back(viewpoint.position + axes * offAxisDirection({0, 1}, across));
        lines[2].push_back(viewpoint.position +
                           axes * offAxisDirection({round.cos, round.sin}, halfAngleTurns_));
    }
    lines[0].push_back(viewpoint.position);
    lines[1].push_back(viewpoint.position);
    return lines;
}

} // namespace ember::agents
