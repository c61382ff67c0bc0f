#pragma once

#include "sim/view.h"

#include <utility>

namespace ember {

/// The artist's own point of view: it circles a target. It is no part of the document.
class OrbitCamera {
public:
    View view() const;
    View perspectiveView() const;

    /// Movements are in pixels, to the right and down.
    void orbit(const glm::dvec2& moved);
    void pan(const glm::dvec2& moved, double pixelsHigh);
    void zoom(double factor);

    /// An orthographic view that turns to perspective again when orbited.
    void lookAlongAxis(double pitchDegrees, double yawDegrees);
    void toggleOrthographic() {
        orthographic_ = !std::exchange(alongAxis_, false) && !orthographic_;
    }

    void frame(const Bounds& bounds, double aspect);

    /// Takes the place and direction of another view.
    void adopt(const View& other);

private:
    glm::dvec3 target_{0, 1, 0};
    double distance_ = 9;
    double pitch_ = -20;
    double yaw_ = 25;
    bool orthographic_ = false;
    bool alongAxis_ = false;
};

} // namespace ember
