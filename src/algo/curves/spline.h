#pragma once

#include "algo/geometry/outline.h"
#include "algo/geometry/rotation.h"

#include <array>

namespace ember {

enum class SplineType { BSpline, CatmullRom, Bezier };

struct SplinePoint {
    glm::dvec3 position{0};

    /// A Bézier's handles, as offsets. While both are zero they are automatic.
    glm::dvec3 in{0};
    glm::dvec3 out{0};

    bool operator==(const SplinePoint&) const = default;
};

struct SplineShape {
    SplineType type = SplineType::CatmullRom;
    bool closed = false;
    std::vector<SplinePoint> points;

    /// A point with its automatic handles worked out.
    SplinePoint resolved(std::size_t index) const;
    bool operator==(const SplineShape&) const = default;
};

/// A cubic curve in space, parameterised by arc length. An open one runs from its first point to
/// its last, whatever its type.
class Spline {
public:
    explicit Spline(const SplineShape& shape);

    double length() const { return stations_.back().distance; }

    /// A place on the curve, with a rotation-minimising frame: −Z is ahead, and +Y starts as near
    /// to up as it can and then never twists about the curve.
    struct Place {
        glm::dvec3 position;
        glm::dquat frame;

        glm::dvec3 tangent() const { return frame * glm::dvec3(0, 0, -1); }
    };

    /// An open curve stops at its ends, and a closed one goes round again.
    Place at(double distance) const;

    /// Finely divided: `stationsPerSegment` lines for the stretch after each point.
    Polyline outline() const;
    static constexpr int stationsPerSegment = 48;

private:
    using Segment = std::array<glm::dvec3, 4>; ///< Bézier control points.

    struct Station {
        double distance;
        glm::dvec3 position;
        glm::dvec3 tangent;
        glm::dvec3 up;
    };

    static Station carried(const Station& from, const Segment& segment, double u, double distance);

    bool closed_;
    std::vector<Segment> segments_;
    std::vector<Station> stations_;
    double twist_ = 0; ///< Radians, spread along a closed curve so that its frame meets itself.
};

/// The orientation whose −Z is `ahead` and whose +Y is nearest to `up`. `ahead` has length one.
glm::dquat facing(const glm::dvec3& ahead, const glm::dvec3& up);

} // namespace ember
