#pragma once

#include <glm/glm.hpp>

#include <array>
#include <cmath>
#include <optional>

namespace ember::collision {

/// A parallelogram in space that collides on both sides.
class CollisionQuad {
public:
    /// `halfAxisU` and `halfAxisV` run from the centre to the midpoints of two adjacent edges.
    CollisionQuad(const glm::dvec3& centre, const glm::dvec3& halfAxisU,
                  const glm::dvec3& halfAxisV);

    const glm::dvec3& centre() const { return centre_; }

    /// Zero if the quad has no area.
    const glm::dvec3& normal() const { return normal_; }

    /// How far behind the quad a point may lie and still count as in front. It covers the rounding
    /// error of single-precision positions, so that resting particles do not fall through.
    double skinWidth() const { return skinWidth_; }

    /// `point` in multiples of the two half axes; within ±1 on the quad.
    glm::dvec2 coordinatesOf(const glm::dvec3& point) const;
    /// The dual basis: dotting an offset from the centre with these vectors gives its coordinates.
    std::array<glm::dvec3, 2> dualAxes() const;
    glm::dvec3 pointAt(const glm::dvec2& at) const {
        return centre_ + halfAxisU_ * at.x + halfAxisV_ * at.y;
    }

    /// Interpolates linearly from this quad to `other`.
    CollisionQuad interpolatedTo(const CollisionQuad& other, double fraction) const;

private:
    glm::dvec3 centre_;
    glm::dvec3 halfAxisU_;
    glm::dvec3 halfAxisV_;
    glm::dvec3 normal_;
    double skinWidth_;
};

/// A path that is close to a parabola, given by its start, middle and end.
using ParabolicArc = std::array<glm::dvec3, 3>;

inline glm::dvec3 pointOnArc(const ParabolicArc& arc, double fraction) {
    const glm::dvec3 curve = 2.0 * (arc[0] + arc[2]) - 4.0 * arc[1];
    return arc[0] + (arc[2] - arc[0] - curve + curve * fraction) * fraction;
}

/// The fraction at which a parabolic gap, sampled at its start, middle and end, first closes; 2 if
/// it never does. The function is branchless, so that loops over it can be vectorised.
inline double timeOfImpact(double start, double middle, double end) {
    constexpr double epsilon = 1e-11;
    const auto minimum = [](double a, double b) { return a < b ? a : b; };
    const double curve = 2 * (start + end) - 4 * middle;
    const double slope = end - start - curve;
    const double gap = start > 0 ? start : 0;
    const double discriminant = slope * slope - 4 * curve * gap;

    // There is a hit if either is positive: the path ends on the far side, or dips through and
    // returns.
    const double ends = -epsilon - (gap + slope + curve);
    const double dips =
        minimum(minimum(-slope, 2 * curve + slope), discriminant - 4 * curve * epsilon);

    // Choose the form of the quadratic formula that avoids cancellation.
    const double root = std::sqrt(discriminant > 0 ? discriminant : 0);
    const double numerator = slope > 0 ? -(slope + root) : 2 * gap;
    const double denominator = slope > 0 ? 2 * curve : root - slope;
    const double fraction = numerator == 0 ? 0 : minimum(numerator / denominator, 1);
    return (ends > dips ? ends : dips) > 0 ? fraction : 2;
}

/// When a swept sphere hits a quad, and on which side.
struct QuadHit {
    double fraction; ///< Along the arc, from 0 to 1.
    bool front;
};

/// The first hit of a sphere that follows `arc` against a face of a quad that moves from `begin` to
/// `end` in the same time. Passing the same object for both is faster.
std::optional<QuadHit> sweepSphere(const ParabolicArc& arc, const CollisionQuad& begin,
                                   const CollisionQuad& end, double radius);

/// The signed distance of `point` from one side of the quad; negative once it has passed through.
double clearance(const CollisionQuad& quad, const glm::dvec3& point, bool front);

} // namespace ember::collision
