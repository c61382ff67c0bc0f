#include "algo/collision/obstacle.h"

#include "algo/collision/solid_obstacles.h"
#include "algo/geometry/rotation.h"

namespace ember::collision {
namespace {

/// A quad's transform with its Y axis replaced by the unit normal, so that it can be inverted.
glm::dmat4 withUnitNormal(glm::dmat4 transform) {
    const glm::dvec3 area = glm::cross(glm::dvec3(transform[2]), glm::dvec3(transform[0]));
    transform[1] = glm::dvec4(geometry::normalizeOr(area, glm::dvec3(0)), 0);
    return transform;
}

class QuadObstacle : public Obstacle {
public:
    QuadObstacle(const ObstacleShape& shape, double sphereRadius)
        : Obstacle(withUnitNormal(shape.beginTransform), withUnitNormal(shape.endTransform),
                   sphereRadius) {
        if (!isMoving())
            staticQuad_ = interpolatedQuad(0);
    }

    std::optional<SurfaceContact> sweep(const ParabolicArc& arc, double from, double to,
                                        bool isSliding) const override {
        if (isSliding)
            return std::nullopt;
        const auto hit = staticQuad_
                             ? collision::sweepSphere(arc, *staticQuad_, *staticQuad_, radius())
                             : collision::sweepSphere(arc, interpolatedQuad(from),
                                                      interpolatedQuad(to), radius());
        if (!hit)
            return std::nullopt;
        return restingContact(from + (to - from) * hit->fraction, pointOnArc(arc, hit->fraction),
                              hit->front);
    }

    std::optional<SurfaceContact> resolvePenetration(const SurfaceContact& support,
                                                     const glm::dvec3& point,
                                                     double fraction) const override {
        const bool front =
            glm::dot(support.normal, interpolatedQuad(support.fraction).normal()) > 0;
        if (clearance(interpolatedQuad(fraction), point, front) >= radius())
            return std::nullopt;
        return restingContact(fraction, point, front);
    }

    std::optional<glm::dvec3> offsetFromSurface(const glm::dvec3& point,
                                                double maxDistance) const override {
        const CollisionQuad quad = interpolatedQuad(1);
        const glm::dvec3 offset =
            point - quad.pointAt(glm::clamp(quad.coordinatesOf(point), -1.0, 1.0));
        return glm::length(offset) < maxDistance ? std::optional(offset) : std::nullopt;
    }

    std::optional<CollisionQuad> quadAt(double fraction) const override {
        return interpolatedQuad(fraction);
    }

private:
    CollisionQuad interpolatedQuad(double fraction) const {
        if (staticQuad_)
            return *staticQuad_;
        const glm::dmat4 transform = transformAt(fraction);
        return {transform[3], transform[0] / 2.0, transform[2] / 2.0};
    }

    SurfaceContact restingContact(double fraction, const glm::dvec3& point, bool front) const {
        const CollisionQuad quad = interpolatedQuad(fraction);
        const glm::dvec3 normal = front ? quad.normal() : -quad.normal();
        return {fraction, point - normal * (clearance(quad, point, front) - radius()), normal};
    }

    std::optional<CollisionQuad> staticQuad_;
};

} // namespace

std::unique_ptr<Obstacle> Obstacle::make(const ObstacleShape& shape, double radius) {
    const bool isQuad = shape.type == ObstacleShape::Type::Quad;
    if (!geometry::tryInverse(isQuad ? withUnitNormal(shape.endTransform) : shape.endTransform))
        return nullptr;
    if (isQuad)
        return std::make_unique<QuadObstacle>(shape, radius);
    if (shape.type == ObstacleShape::Type::Capsule)
        return std::make_unique<CapsuleObstacle>(shape, radius);
    return std::make_unique<MeshObstacle>(shape, radius);
}

Obstacle::Obstacle(const glm::dmat4& begin, const glm::dmat4& end, double radius)
    : begin_(geometry::tryInverse(begin) ? begin : end), end_(end), radius_(radius),
      isMoving_(begin_ != end_) {}

glm::dvec3 Obstacle::transportPoint(const glm::dvec3& point, double from, double to) const {
    return isMoving_ && from != to ? geometry::transformPoint(relativeTransform(from, to), point)
                                   : point;
}

glm::dvec3 Obstacle::transportNormal(const glm::dvec3& normal, double from, double to) const {
    return isMoving_ ? geometry::normalizeOr(
                           geometry::normalMatrix(relativeTransform(from, to)) * normal, normal)
                     : normal;
}

glm::dmat4 Obstacle::relativeTransform(double from, double to) const {
    const std::optional<glm::dmat4> inverse = geometry::tryInverse(transformAt(from));
    return inverse ? transformAt(to) * *inverse : glm::dmat4(1);
}

} // namespace ember::collision
