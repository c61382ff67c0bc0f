#pragma once

#include "algo/geometry/geometry.h"
#include "algo/geometry/rotation.h"

namespace ember::sim {

/// A camera's projection: perspective or orthographic.
struct Lens {
    bool orthographic = false;
    double fov = 45;    ///< Vertical, in degrees.
    double height = 10; ///< The height of an orthographic view, in metres.
    double nearClip = 0.05;
    double farClip = 5000;
    glm::dvec2 shift{0}; ///< The image centre's offset from the axis, in half image heights.

    /// Depth of field. The aperture is a diameter in metres, and 0 for a sharp image.
    double aperture = 0;
    double focusDistance = 1;

    /// The diameter of a point's blur circle, in metres at the point's own depth.
    double blurDiameterAt(double depth) const {
        return aperture * std::abs(depth - focusDistance) / focusDistance;
    }

    /// Half the height of the view at `distance` in front of the camera.
    double halfHeightAt(double distance) const;
};

/// A camera that looks down its −Z axis. `aspect` is always width over height.
struct View {
    glm::dvec3 position{0};
    glm::dquat orientation = geometry::identityRotation;
    Lens lens;

    glm::dvec3 forward() const { return orientation * glm::dvec3(0, 0, -1); }
    double depthOf(const glm::dvec3& point) const { return glm::dot(point - position, forward()); }

    glm::dmat4 worldToEye() const;
    glm::dmat4 eyeToClip(double aspect) const;

    /// Projects a world point to the image coordinates that `rayThrough` takes.
    glm::dvec2 project(const glm::dvec3& point, double aspect) const;

    /// The same camera, cropped to `fraction` of the image's width and height around `centre`.
    View cropped(const glm::dvec2& centre, double fraction, double aspect) const;

    /// The ray through an image point, from (−1, −1) at the bottom left to (1, 1) at the top right.
    geometry::Ray rayThrough(const glm::dvec2& point, double aspect) const;
};

/// How far from the centre of `bounds` a perspective camera must be to see all of it.
double distanceToFit(const geometry::Bounds& bounds, const View& view, double aspect);

} // namespace ember::sim
