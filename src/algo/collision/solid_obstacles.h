#pragma once

#include "algo/collision/obstacle.h"
#include "algo/geometry/triangle_bvh.h"

namespace ember::collision {

/// An obstacle with a volume. Paths are transported into the obstacle's end-of-step frame, where it
/// is static, and are tested there as straight segments.
///
/// A sphere makes contact at one skin width, but only if its path continues to within half a skin
/// width. A sphere that slides along a surface, or over an edge between triangles, hits nothing.
class SolidObstacle : public Obstacle {
public:
    std::optional<SurfaceContact> sweep(const ParabolicArc& arc, double from, double to,
                                        bool isSliding) const override;
    geometry::Bounds bounds() const override;

protected:
    using Obstacle::Obstacle;

    /// The contact's `fraction` is measured along the segment.
    virtual std::optional<SurfaceContact> sweepSegment(const glm::dvec3& from,
                                                       const glm::dvec3& to) const = 0;
    virtual geometry::Bounds localBounds() const = 0;

    /// Transports a contact found in the end-of-step frame back to the time `fraction`.
    SurfaceContact transportBack(const SurfaceContact& contact, double fraction) const;
};

/// A capsule or sphere, which collides from both inside and outside.
class CapsuleObstacle : public SolidObstacle {
public:
    CapsuleObstacle(const ObstacleShape& shape, double sphereRadius);

    std::optional<SurfaceContact> sweep(const ParabolicArc& arc, double from, double to,
                                        bool isSliding) const override;
    std::optional<SurfaceContact> resolvePenetration(const SurfaceContact& support,
                                                     const glm::dvec3& point,
                                                     double fraction) const override;
    std::optional<glm::dvec3> offsetFromSurface(const glm::dvec3& point,
                                                double maxDistance) const override;

    bool contains(const glm::dvec3& point) const override;
    glm::dvec3 transportPoint(const glm::dvec3& point, double from, double to) const override;

private:
    std::optional<SurfaceContact> sweepSegment(const glm::dvec3& from,
                                               const glm::dvec3& to) const override;
    std::optional<SurfaceContact> sweepInside(const glm::dvec3& from, const glm::dvec3& to) const;
    geometry::Bounds localBounds() const override;

    glm::dvec3 closestPointOnAxis(const glm::dvec3& point) const;
    SurfaceContact restingContact(double fraction, const glm::dvec3& point, bool inside) const;

    glm::dvec2 halfLengths_;
    glm::dvec3 bottom_;
    glm::dvec3 top_;
    double capsuleRadius_; ///< In world units.
};

/// A triangle mesh, which need not be convex or closed.
class MeshObstacle : public SolidObstacle {
public:
    MeshObstacle(const ObstacleShape& shape, double sphereRadius);

    bool contains(const glm::dvec3& point) const override;

    std::optional<SurfaceContact> resolvePenetration(const SurfaceContact& support,
                                                     const glm::dvec3& point,
                                                     double fraction) const override;
    std::optional<glm::dvec3> offsetFromSurface(const glm::dvec3& point,
                                                double maxDistance) const override;

private:
    std::optional<SurfaceContact> sweepSegment(const glm::dvec3& from,
                                               const glm::dvec3& to) const override;
    geometry::Bounds localBounds() const override { return tree_->bounds(); }

    /// Visits, in world space, the triangles that may be within `maxDistance` of a segment.
    template <class Visit>
    void forEachNear(const glm::dvec3& from, const glm::dvec3& to, double maxDistance,
                     Visit visit) const;

    std::shared_ptr<const geometry::TriangleBvh> tree_;
    glm::dmat4 localToWorld_;
    glm::dmat4 worldToLocal_;
    glm::dvec3 unitsPerMetre_{0};
};

} // namespace ember::collision
