#include "ui/viewport/orbit_camera.h"

#include <algorithm>

namespace ember::ui {
namespace {

constexpr double degreesPerPixel = 0.35;
constexpr double minOrbitMetres = 0.02;
constexpr double maxOrbitMetres = 1e6;

} // namespace

sim::View OrbitCamera::perspectiveView() const {
    sim::View view;
    view.orientation = geometry::fromEulerDegrees({pitch_, yaw_, 0});
    view.position = target_ - view.forward() * distance_;
    view.lens.fov = 40;
    view.lens.height = 2 * view.lens.halfHeightAt(distance_);
    view.lens.nearClip = distance_ / 100;
    view.lens.farClip = distance_ * 1000;

    return view;
}

sim::View OrbitCamera::view() const {
    // An orthographic camera is pulled far back, so that zooming in clips nothing.
    sim::View view = perspectiveView();
    view.lens.orthographic = orthographic_ || isAxisAligned_;
    if (view.lens.orthographic)
        view.position -= view.forward() * (distance_ * 100);
    return view;
}

void OrbitCamera::orbit(const glm::dvec2& delta) {
    yaw_ -= delta.x * degreesPerPixel;
    pitch_ = std::clamp(pitch_ - delta.y * degreesPerPixel, -90.0, 90.0);
    isAxisAligned_ = false;
}

void OrbitCamera::pan(const glm::dvec2& delta, double viewportHeight) {
    const sim::View now = view();
    target_ +=
        now.orientation * glm::dvec3(-delta.x, delta.y, 0) * (now.lens.height / viewportHeight);
}

void OrbitCamera::zoom(double factor) {
    distance_ = std::clamp(distance_ / factor, minOrbitMetres, maxOrbitMetres);
}

void OrbitCamera::lookAlongAxis(double pitchDegrees, double yawDegrees) {
    pitch_ = pitchDegrees;
    yaw_ = yawDegrees;
    isAxisAligned_ = true;
}

void OrbitCamera::frameBounds(const geometry::Bounds& bounds, double aspect) {
    if (bounds.empty())
        return;
    target_ = bounds.centre();
    distance_ = std::clamp(sim::distanceToFit(bounds, perspectiveView(), aspect), minOrbitMetres,
                           maxOrbitMetres);
}

void OrbitCamera::matchView(const sim::View& other) {
    const glm::dvec3 forward = other.forward();
    pitch_ = glm::degrees(std::asin(std::clamp(forward.y, -1.0, 1.0)));
    yaw_ = glm::degrees(std::atan2(-forward.x, -forward.z));
    distance_ = std::max(1.0, other.depthOf(target_));
    target_ = other.position + forward * distance_;
    orthographic_ = isAxisAligned_ = false;
}

} // namespace ember::ui
