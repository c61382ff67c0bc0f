#include "sim/view.h"

#include "core/portable_math.h"

#include <glm/gtc/matrix_transform.hpp>

namespace ember::sim {

double Lens::halfHeightAt(double distance) const {
    if (orthographic)
        return height / 2;
    const portable::SinCos half = portable::sinCosTurns(fov / 720);
    return distance * half.sin / half.cos;
}

glm::dmat4 View::worldToEye() const {
    return glm::translate(glm::mat4_cast(glm::conjugate(orientation)), -position);
}

glm::dmat4 View::eyeToClip(double aspect) const {
    const glm::dvec2 low = (lens.shift - glm::dvec2(aspect, 1)) * lens.halfHeightAt(lens.nearClip);
    const glm::dvec2 high = (lens.shift + glm::dvec2(aspect, 1)) * lens.halfHeightAt(lens.nearClip);
    return lens.orthographic
               ? glm::ortho(low.x, high.x, low.y, high.y, lens.nearClip, lens.farClip)
               : glm::frustum(low.x, high.x, low.y, high.y, lens.nearClip, lens.farClip);
}

glm::dvec2 View::project(const glm::dvec3& point, double aspect) const {
    const glm::dvec3 inEye = glm::conjugate(orientation) * (point - position);
    const glm::dvec2 offset =
        glm::dvec2(inEye) / lens.halfHeightAt(std::max(-inEye.z, lens.nearClip));
    return (offset - lens.shift) / glm::dvec2(aspect, 1);
}

View View::cropped(const glm::dvec2& centre, double fraction, double aspect) const {
    View view = *this;
    view.lens.shift = (lens.shift + centre * glm::dvec2(aspect, 1)) / fraction;
    if (lens.orthographic)
        view.lens.height *= fraction;
    else
        view.lens.fov = 2 * glm::degrees(std::atan(lens.halfHeightAt(1) * fraction));
    return view;
}

geometry::Ray View::rayThrough(const glm::dvec2& point, double aspect) const {
    const glm::dvec3 offset = orientation *
                              glm::dvec3(point * glm::dvec2(aspect, 1) + lens.shift, 0) *
                              lens.halfHeightAt(1);
    if (lens.orthographic)
        return {position + offset + forward() * lens.nearClip, forward()};
    return {position, glm::normalize(forward() + offset)};
}

double distanceToFit(const geometry::Bounds& bounds, const View& view, double aspect) {
    constexpr double margin = 1.15;
    const double slope = view.lens.halfHeightAt(1) / margin;
    double distance = 0.01;
    for (const glm::dvec3& corner : bounds.corners()) {
        const glm::dvec3 at = glm::conjugate(view.orientation) * (corner - bounds.centre());
        distance =
            std::max(distance, at.z + std::max(std::abs(at.x) / aspect, std::abs(at.y)) / slope);
    }
    return distance;
}

} // namespace ember::sim
