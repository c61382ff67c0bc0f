#pragma once

#include "algo/geometry/polylines.h"
#include "algo/geometry/rotation.h"

#include <array>

namespace ember::curves {

/// The basis that turns control points into a curve.
enum class SplineType { BSpline, CatmullRom, Bezier };

/// A control point of a spline.
struct SplinePoint {
    glm::dvec3 position{0};

    /// A Bézier's handles, as offsets. While both are zero they are automatic.
    glm::dvec3 in{0};
    glm::dvec3 out{0};

    bool operator==(const SplinePoint&) const = default;
};

/// The editable description of a spline, from which a `Spline` is built.
struct SplineShape {
    SplineType type = SplineType::CatmullRom;
    bool closed = false;
    std::vector<SplinePoint> points;

    /// A control point with its automatic handles computed.
    SplinePoint resolvedPoint(std::size_t index) const;
    bool operator==(const SplineShape&) const = default;
};

/// A cubic curve in space, parameterised by arc length. An open spline runs from its first point to
/// its last, whatever its type.
class Spline {
public:
    explicit Spline(const SplineShape& shape);

    double length() const { return nodes_.back().distance; }

    /// A point on the curve, with a rotation-minimising frame: −Z is forward, and +Y starts as
    /// close to up as possible and then never twists about the curve.
    struct Sample {
        glm::dvec3 position;
        glm::dquat frame;

        glm::dvec3 tangent() const { return frame * glm::dvec3(0, 0, -1); }
    };

    /// `distance` is clamped on an open curve and wraps around on a closed curve.
    Sample at(double distance) const;

    /// Approximates the curve with `subdivisionsPerSegment` lines per segment.
    geometry::Polyline toPolyline() const;
    static constexpr int subdivisionsPerSegment = 48;

private:
    using Segment = std::array<glm::dvec3, 4>; ///< Bézier control points.

    struct ArcLengthNode {
        double distance;
        glm::dvec3 position;
        glm::dvec3 tangent;
        glm::dvec3 up;
    };

    static ArcLengthNode transportFrame(const ArcLengthNode& from, const Segment& segment, double u,
                                        double distance);

    bool closed_;
    std::vector<Segment> segments_;
    std::vector<ArcLengthNode> nodes_;
    double twist_ = 0; ///< Radians, spread along a closed curve so that its frame meets itself.
};

/// The orientation whose −Z is `forward` and whose +Y is closest to `up`. `forward` must be a unit
/// vector.
glm::dquat lookRotation(const glm::dvec3& forward, const glm::dvec3& up);

} // namespace ember::curves
