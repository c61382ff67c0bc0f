#pragma once

#include "sim/view.h"

#include <utility>

namespace ember::ui {

/// The editor's navigation camera, which orbits a target. It is not part of the document.
class OrbitCamera {
public:
    sim::View view() const;
    sim::View perspectiveView() const;

    /// `delta` is in pixels, with x to the right and y down.
    void orbit(const glm::dvec2& delta);
    void pan(const glm::dvec2& delta, double viewportHeight);
    void zoom(double factor);

    /// Switches to an orthographic view, which reverts to perspective when orbited.
    void lookAlongAxis(double pitchDegrees, double yawDegrees);
    void toggleOrthographic() {
        orthographic_ = !std::exchange(isAxisAligned_, false) && !orthographic_;
    }

    void frameBounds(const geometry::Bounds& bounds, double aspect);

    /// Copies the position and direction of another view.
    void matchView(const sim::View& other);

private:
    glm::dvec3 target_{0, 1, 0};
    double distance_ = 9;
    double pitch_ = -20;
    double yaw_ = 25;
    bool orthographic_ = false;
    bool isAxisAligned_ = false;
};

} // namespace ember::ui
