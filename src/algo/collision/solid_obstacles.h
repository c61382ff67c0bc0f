#pragma once

#include "algo/collision/obstacle.h"
#include "algo/geometry/triangle_tree.h"

namespace ember {

/// An obstacle with a volume. Paths are transported into the obstacle's end-of-step frame, where it
/// is static, and are tested there as straight segments.
///
/// A sphere makes contact at one skin width, but only if its path continues to within half a skin
/// width. A sphere that slides along a surface, or over an edge between triangles, hits nothing.
class SolidObstacle : public Obstacle {
public:
    std::optional<Touch> sweep(const Arc& arc, double from, double to, bool slides) const override;
    Bounds bounds() const override;

protected:
    using Obstacle::Obstacle;

    /// The contact's `fraction` is measured along the segment.
    virtual std::optional<Touch> sweepLine(const glm::dvec3& from, const glm::dvec3& to) const = 0;
    virtual Bounds ownBounds() const = 0;

    /// Transports a contact found in the end-of-step frame back to the time `fraction`.
    Touch carriedBack(const Touch& touch, double share) const;
};

/// A capsule or sphere, which collides from both inside and outside.
class CapsuleObstacle : public SolidObstacle {
public:
    CapsuleObstacle(const ObstacleShape& shape, double ballRadius);

    std::optional<Touch> sweep(const Arc& arc, double from, double to, bool slides) const override;
    std::optional<Touch> holdOff(const Touch& support, const glm::dvec3& point,
                                 double share) const override;
    std::optional<glm::dvec3> offsetTo(const glm::dvec3& point, double reach) const override;

    bool holds(const glm::dvec3& point) const override;
    glm::dvec3 carry(const glm::dvec3& point, double from, double to) const override;

private:
    std::optional<Touch> sweepLine(const glm::dvec3& from, const glm::dvec3& to) const override;
    std::optional<Touch> sweepInside(const glm::dvec3& from, const glm::dvec3& to) const;
    Bounds ownBounds() const override;

    glm::dvec3 nearestOnAxis(const glm::dvec3& point) const;
    Touch restingAt(double share, const glm::dvec3& point, bool inside) const;

    glm::dvec2 halfLengths_;
    glm::dvec3 bottom_;
    glm::dvec3 top_;
    double girth_; ///< In world units.
};

/// A triangle mesh, which need not be convex or closed.
class MeshObstacle : public SolidObstacle {
public:
    MeshObstacle(const ObstacleShape& shape, double ballRadius);

    bool holds(const glm::dvec3& point) const override;

    std::optional<Touch> holdOff(const Touch& support, const glm::dvec3& point,
                                 double share) const override;
    std::optional<glm::dvec3> offsetTo(const glm::dvec3& point, double reach) const override;

private:
    std::optional<Touch> sweepLine(const glm::dvec3& from, const glm::dvec3& to) const override;
    Bounds ownBounds() const override { return tree_->bounds(); }

    /// Visits, in world space, the triangles that may be within `maxDistance` of a segment.
    template <class Visit>
    void forEachNear(const glm::dvec3& from, const glm::dvec3& to, double reach, Visit visit) const;

    std::shared_ptr<const TriangleTree> tree_;
    glm::dmat4 placing_;
    glm::dmat4 unplacing_;
    glm::dvec3 unitsPerMetre_{0};
};

} // namespace ember
