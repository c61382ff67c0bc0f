#pragma once

#include <glm/glm.hpp>

#include <array>
#include <cmath>
#include <optional>

namespace ember {

/// A flat parallelogram in space that stops things on both sides.
class Panel {
public:
    /// `across` goes from the centre to the middle of an edge, and `along` to that of the next.
    Panel(const glm::dvec3& centre, const glm::dvec3& across, const glm::dvec3& along);

    const glm::dvec3& centre() const { return centre_; }

    /// Zero if the panel has no area.
    const glm::dvec3& normal() const { return normal_; }

    /// How far behind the panel a point may lie and still count as in front. It covers the
    /// rounding of single-precision positions, so that nothing at rest falls through.
    double skin() const { return skin_; }

    /// `point` in multiples of `across` and `along`; within ±1 on the panel.
    glm::dvec2 coordinatesOf(const glm::dvec3& point) const;
    /// An offset from the centre, dotted with these, gives the same.
    std::array<glm::dvec3, 2> gauges() const;
    glm::dvec3 pointAt(const glm::dvec2& at) const {
        return centre_ + across_ * at.x + along_ * at.y;
    }

    /// Part of the way to another.
    Panel towards(const Panel& other, double share) const;

private:
    glm::dvec3 centre_;
    glm::dvec3 across_;
    glm::dvec3 along_;
    glm::dvec3 normal_;
    double skin_;
};

/// A path that is close to a parabola, given by its start, middle and end.
using Arc = std::array<glm::dvec3, 3>;

inline glm::dvec3 pointOn(const Arc& arc, double share) {
    const glm::dvec3 curve = 2.0 * (arc[0] + arc[2]) - 4.0 * arc[1];
    return arc[0] + (arc[2] - arc[0] - curve + curve * share) * share;
}

/// The share at which a gap, sampled at the start, middle and end of a parabola, first closes; 2 if
/// it does not. It has no branch, so that loops over it can become SIMD.
inline double firstClosing(double start, double middle, double end) {
    constexpr double noise = 1e-11;
    const auto least = [](double a, double b) { return a < b ? a : b; };
    const double curve = 2 * (start + end) - 4 * middle;
    const double slope = end - start - curve;
    const double gap = start > 0 ? start : 0;
    const double discriminant = slope * slope - 4 * curve * gap;

    // It ends on the far side, or dips through and comes back, if either is positive.
    const double ends = -noise - (gap + slope + curve);
    const double dips = least(least(-slope, 2 * curve + slope), discriminant - 4 * curve * noise);

    // Each form of the root is the one that does not cancel.
    const double root = std::sqrt(discriminant > 0 ? discriminant : 0);
    const double over = slope > 0 ? -(slope + root) : 2 * gap;
    const double under = slope > 0 ? 2 * curve : root - slope;
    const double share = over == 0 ? 0 : least(over / under, 1);
    return (ends > dips ? ends : dips) > 0 ? share : 2;
}

struct PanelHit {
    double share; ///< Of the arc.
    bool front;
};

/// Where a ball on `arc` first meets a face of a panel that moves from `begin` to `end` meanwhile.
/// It is quicker if they are the same object.
std::optional<PanelHit> sweep(const Arc& arc, const Panel& begin, const Panel& end, double radius);

/// How far `point` is from resting on one side of the panel; negative if it has passed it.
double clearance(const Panel& panel, const glm::dvec3& point, bool front);

} // namespace ember
