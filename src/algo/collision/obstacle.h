#pragma once

#include "algo/collision/panel.h"
#include "algo/geometry/mesh.h"

namespace ember {

/// A surface that moves from one transform to another over one simulation step.
struct ObstacleShape {
    enum class Form {
        Panel,   ///< A unit square, facing Y.
        Capsule, ///< Of radius one, along Y. Its transforms must have uniform scale.
        Mesh,
    };

    Form form = Form::Panel;
    glm::dmat4 begin{1};
    glm::dmat4 end{1};
    /// Half the length of a capsule's cylinder at the beginning and end of the step; 0 is a sphere.
    glm::dvec2 halfLengths{0};
    MeshPtr mesh{};
};

/// A contact between a sphere and an obstacle. Throughout this file, a `fraction` is a time within
/// the step, from 0 to 1.
struct Touch {
    double share;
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
    virtual std::optional<Touch> sweep(const Arc& arc, double from, double to,
                                       bool slides) const = 0;

    /// The corrected contact for a sphere that slid from `support` to `point`, or nothing if it did
    /// not penetrate. Penetration happens where the surface curves or rotates towards the sphere.
    virtual std::optional<Touch> holdOff(const Touch& support, const glm::dvec3& point,
                                         double share) const = 0;

    /// The vector from the closest surface point to `point`, if it is shorter than `maxDistance`.
    virtual std::optional<glm::dvec3> offsetTo(const glm::dvec3& point, double reach) const = 0;

    /// Whether `point` is inside at the end of the step. Only closed shapes have an inside.
    virtual bool holds(const glm::dvec3& /*point*/) const { return false; }

    /// A box around every possible contact in the step. A quad has empty bounds and provides
    /// `quadAt` instead.
    virtual Bounds bounds() const { return {}; }
    virtual std::optional<Panel> panelAt(double /*share*/) const { return std::nullopt; }

    /// Whether the transform changes during the step.
    bool moves() const { return moves_; }

    /// Moves a point that is attached to the obstacle from fraction `from` to fraction `to`.
    virtual glm::dvec3 carry(const glm::dvec3& point, double from, double to) const;

protected:
    Obstacle(const glm::dmat4& begin, const glm::dmat4& end, double radius);

    glm::dmat4 placingAt(double share) const { return begin_ + (end_ - begin_) * share; }
    glm::dvec3 carryNormal(const glm::dvec3& normal, double from, double to) const;
    double radius() const { return radius_; }

private:
    glm::dmat4 motion(double from, double to) const;

    glm::dmat4 begin_;
    glm::dmat4 end_;
    double radius_;
    bool moves_;
};

/// The gap that a sphere keeps from a solid near `point`. It is many times the rounding error of a
/// single-precision position, so that resting spheres do not slip through.
inline double skinAt(const glm::dvec3& point) {
    const auto larger = [](double a, double b) { return a > b ? a : b; };
    return 4e-5 + 1e-6 * larger(std::abs(point.x), larger(std::abs(point.y), std::abs(point.z)));
}

/// Whether a segment could hit an obstacle with these `bounds`. Always true for a quad, whose
/// bounds are empty.
inline bool mayCross(const Bounds& bounds, const glm::dvec3& from, const glm::dvec3& to) {
    return bounds.empty() || bounds.overlapsSpan(from, to);
}

} // namespace ember
