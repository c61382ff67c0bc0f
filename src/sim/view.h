#pragma once

#include "algo/geometry/geometry.h"
#include "algo/geometry/rotation.h"

namespace ember {

struct Lens {
    bool orthographic = false;
    double fov = 45;    ///< Vertical, in degrees.
    double height = 10; ///< Of an orthographic view, in metres.
    double near = 0.05;
    double far = 5000;
    glm::dvec2 shift{0}; ///< Of the picture's middle from the axis, in halves of its height.

    /// Half the height of the view at `distance` in front of the eye.
    double halfHeightAt(double distance) const;
};

/// An eye that looks down its −Z axis. `aspect` is always width over height.
struct View {
    glm::dvec3 position{0};
    glm::dquat orientation = noRotation;
    Lens lens;

    glm::dvec3 forward() const { return orientation * glm::dvec3(0, 0, -1); }
    double depthOf(const glm::dvec3& point) const { return glm::dot(point - position, forward()); }

    glm::dmat4 worldToEye() const;
    glm::dmat4 eyeToClip(double aspect) const;

    /// Where a point appears, in the terms of `rayThrough`.
    glm::dvec2 project(const glm::dvec3& point, double aspect) const;

    /// The same eye, seeing only `share` of the picture's width and height around `middle`.
    View cropped(const glm::dvec2& middle, double share, double aspect) const;

    /// Through a point of the picture, from (−1, −1) at the bottom left to (1, 1).
    Ray rayThrough(const glm::dvec2& point, double aspect) const;
};

/// How far from the centre of `bounds` a perspective eye must be to see all of it.
double distanceToFit(const Bounds& bounds, const View& view, double aspect);

} // namespace ember
