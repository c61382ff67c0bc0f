#include "ui/viewport/orbit_camera.h"

#include <algorithm>

namespace ember {
namespace {

constexpr double degreesPerPixel = 0.35;
constexpr double closestMetres = 0.02;
constexpr double furthestMetres = 1e6;

} // namespace

View OrbitCamera::perspectiveView() const {
    View view;
    view.orientation = fromEulerDegrees({pitch_, yaw_, 0});
    view.position = target_ - view.forward() * distance_;
    view.lens.fov = 40;
    view.lens.height = 2 * view.lens.halfHeightAt(distance_);
    view.lens.near = distance_ / 100;
    view.lens.far = distance_ * 1000;

    return view;
}

View OrbitCamera::view() const {
    // An orthographic camera is pulled far back, so that zooming in clips nothing.
    View view = perspectiveView();
    view.lens.orthographic = orthographic_ || alongAxis_;
    if (view.lens.orthographic)
        view.position -= view.forward() * (distance_ * 100);
    return view;
}

void OrbitCamera::orbit(const glm::dvec2& moved) {
    yaw_ -= moved.x * degreesPerPixel;
    pitch_ = std::clamp(pitch_ - moved.y * degreesPerPixel, -90.0, 90.0);
    alongAxis_ = false;
}

void OrbitCamera::pan(const glm::dvec2& moved, double pixelsHigh) {
    const View now = view();
    target_ += now.orientation * glm::dvec3(-moved.x, moved.y, 0) * (now.lens.height / pixelsHigh);
}

void OrbitCamera::zoom(double factor) {
    distance_ = std::clamp(distance_ / factor, closestMetres, furthestMetres);
}

void OrbitCamera::lookAlongAxis(double pitchDegrees, double yawDegrees) {
    pitch_ = pitchDegrees;
    yaw_ = yawDegrees;
    alongAxis_ = true;
}

void OrbitCamera::frame(const Bounds& bounds, double aspect) {
    if (bounds.empty())
        return;
    target_ = bounds.centre();
    distance_ =
        std::clamp(distanceToFit(bounds, perspectiveView(), aspect), closestMetres, furthestMetres);
}

void OrbitCamera::adopt(const View& other) {
    const glm::dvec3 forward = other.forward();
    pitch_ = glm::degrees(std::asin(std::clamp(forward.y, -1.0, 1.0)));
    yaw_ = glm::degrees(std::atan2(-forward.x, -forward.z));
    distance_ = std::max(1.0, other.depthOf(target_));
    target_ = other.position + forward * distance_;
    orthographic_ = alongAxis_ = false;
}

} // namespace ember
