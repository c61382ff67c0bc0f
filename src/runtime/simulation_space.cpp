#include "runtime/simulation_space.h"

#include <glm/gtc/matrix_transform.hpp>

namespace ember::runtime {
namespace {

/// Below this, the space would magnify the instance's motion without limit.
constexpr double minSpaceScale = 1e-3;

/// A game's matrices are single precision, so rotating one changes its scale slightly.
bool isSameScale(double a, double b) {
    return std::abs(a - b) <= 1e-5 * b;
}

} // namespace

bool SimulationSpace::accepts(const glm::dmat4& transform) {
    for (int column = 0; column < 4; ++column) {
        if (!(glm::length(transform[column]) <= model::maxPropertyValue))
            return false;
    }
    return true;
}

void SimulationSpace::moveTo(const glm::dmat4& transform) {
    const glm::dvec3 position = transform[3];
    root_.translation = (position - origin_) / scale_;

    const double scale = geometry::uniformScaleOf(transform);
    if (const double usable = std::max(scale, minSpaceScale); !isSameScale(usable, scale_)) {
        scale_ = usable;
        origin_ = position - root_.translation * scale_;
    }

    // A matrix that has collapsed keeps the last rotation.
    glm::dmat3 axes(transform);
    const double determinant = glm::determinant(axes);
    if (!(std::abs(determinant) > 1e-3 * scale * scale * scale) || scale < minSpaceScale)
        return;
    for (int axis = 0; axis < 3; ++axis) {
        const double length = glm::length(axes[axis]);
        const double sign = axis == 0 && determinant < 0 ? -1 : 1;
        root_.scale[axis] =
            sign *
            (isSameScale(length, scale) ? 1 : std::min(length / scale, model::maxPropertyValue));
        axes[axis] *= sign / length;
    }
    root_.rotation = glm::normalize(glm::quat_cast(axes));
}

void SimulationSpace::recentre() {
    origin_ += std::exchange(root_.translation, glm::dvec3(0)) * scale_;
}

glm::dmat4 SimulationSpace::toWorld() const {
    return glm::scale(glm::translate(glm::dmat4(1), origin_), glm::dvec3(scale_));
}

} // namespace ember::runtime
