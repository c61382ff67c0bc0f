#pragma once

#include "algo/collision/collision_quad.h"
#include "algo/geometry/mesh.h"

namespace ember::collision {

/// A surface that moves from one transform to another over one simulation step.
struct ObstacleShape {
    enum class Type {
        Quad,    ///< A unit square, facing Y.
        Capsule, ///< Of radius one, along Y. Its transforms must have uniform scale.
        Mesh,
    };

    Type type = Type::Quad;
    glm::dmat4 beginTransform{1};
    glm::dmat4 endTransform{1};
    /// Half the length of a capsule's cylinder at the beginning and end of the step; 0 is a sphere.
    glm::dvec2 halfLengths{0};
    geometry::MeshPtr mesh{};
};

/// A contact between a sphere and an obstacle. Throughout this file, a `fraction` is a time within
/// the step, from 0 to 1.
struct SurfaceContact {
    double fraction;
    glm::dvec3 point;  ///< The sphere's centre.
    glm::dvec3 normal; ///< Away from the surface, on the sphere's side.
};

/// A two-sided thin shell with continuous collision detection against spheres of one radius.
class Obstacle {
public:
    /// Returns null if the shape's transform is degenerate or not finite.
    static std::unique_ptr<Obstacle> make(const ObstacleShape& shape, double radius);

    virtual ~Obstacle() = default;

    /// The first contact of a sphere that follows `arc` between the fractions `from` and `to`. If
    /// it `isSliding` on this obstacle, the arc's end has already been through
    /// `resolvePenetration`.
    virtual std::optional<SurfaceContact> sweep(const ParabolicArc& arc, double from, double to,
                                                bool isSliding) const = 0;

    /// The corrected contact for a sphere that slid from `support` to `point`, or nothing if it did
    /// not penetrate. Penetration happens where the surface curves or rotates towards the sphere.
    virtual std::optional<SurfaceContact> resolvePenetration(const SurfaceContact& support,
                                                             const glm::dvec3& point,
                                                             double fraction) const = 0;

    /// The vector from the closest surface point to `point`, if it is shorter than `maxDistance`.
    virtual std::optional<glm::dvec3> offsetFromSurface(const glm::dvec3& point,
                                                        double maxDistance) const = 0;

    /// Whether `point` is inside at the end of the step. Only closed shapes have an inside.
    virtual bool contains(const glm::dvec3& /*point*/) const { return false; }

    /// A box around every possible contact in the step. A quad has empty bounds and provides
    /// `quadAt` instead.
    virtual geometry::Bounds bounds() const { return {}; }
    virtual std::optional<CollisionQuad> quadAt(double /*fraction*/) const { return std::nullopt; }

    /// Whether the transform changes during the step.
    bool isMoving() const { return isMoving_; }

    /// Moves a point that is attached to the obstacle from fraction `from` to fraction `to`.
    virtual glm::dvec3 transportPoint(const glm::dvec3& point, double from, double to) const;

protected:
    Obstacle(const glm::dmat4& begin, const glm::dmat4& end, double radius);

    glm::dmat4 transformAt(double fraction) const { return begin_ + (end_ - begin_) * fraction; }
    glm::dvec3 transportNormal(const glm::dvec3& normal, double from, double to) const;
    double radius() const { return radius_; }

private:
    glm::dmat4 relativeTransform(double from, double to) const;

    glm::dmat4 begin_;
    glm::dmat4 end_;
    double radius_;
    bool isMoving_;
};

/// The gap that a sphere keeps from a solid near `point`. It is many times the rounding error of a
/// single-precision position, so that resting spheres do not slip through.
inline double skinWidthAt(const glm::dvec3& point) {
    const auto larger = [](double a, double b) { return a > b ? a : b; };
    return 4e-5 + 1e-6 * larger(std::abs(point.x), larger(std::abs(point.y), std::abs(point.z)));
}

/// Whether a segment could hit an obstacle with these `bounds`. Always true for a quad, whose
/// bounds are empty.
inline bool segmentMayHit(const geometry::Bounds& bounds, const glm::dvec3& from,
                          const glm::dvec3& to) {
    return bounds.empty() || bounds.overlapsSegmentBounds(from, to);
}

} // namespace ember::collision
