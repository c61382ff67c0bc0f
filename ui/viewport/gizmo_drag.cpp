#include "ui/viewport/gizmo_drag.h"

namespace ember::ui {
namespace {

template <class Number>
Number roundedTo(Number value, double stepsPerUnit) {
    return glm::round(value * stepsPerUnit) / stepsPerUnit;
}

} // namespace

GizmoDrag::GizmoDrag(const Projector& projector, const Gizmo& gizmo, Gizmo::Handle handle,
                     QPointF from)
    : projector_(projector), mode_(gizmo.mode()), pivot_(gizmo.pivot()),
      centre_(projector.project(pivot_).value_or(from)), handle_(std::move(handle)), from_(from),
      lastPoint_(from) {}

std::optional<glm::dvec3> GizmoDrag::pointOnHandle(QPointF point) const {
    if (handle_.type == Gizmo::Handle::Type::Axis)
        return projector_.unprojectToLine(point, {pivot_, handle_.direction});
    return projector_.unprojectToPlane(point, pivot_, handle_.direction);
}

std::optional<glm::dvec3> GizmoDrag::translationTo(QPointF point, bool snap) const {
    const std::optional<glm::dvec3> from = pointOnHandle(from_);
    const std::optional<glm::dvec3> to = pointOnHandle(point);
    if (!from || !to)
        return std::nullopt;
    return snap ? roundedTo(*to - *from, 10) : *to - *from;
}

glm::dvec3 GizmoDrag::rotationTo(QPointF point, bool snap) {
    sweptDegrees_ +=
        std::remainder(QLineF(centre_, lastPoint_).angleTo(QLineF(centre_, point)), 360);
    lastPoint_ = point;

    const double side =
        glm::dot(handle_.direction, projector_.directionToCamera(pivot_)) < 0 ? -1 : 1;
    const double degrees =
        snap ? 15 * std::round(sweptDegrees_ / 15) : roundedTo(sweptDegrees_, 10);
    return handle_.direction * glm::radians(side * degrees);
}

glm::dvec3 GizmoDrag::scaleTo(QPointF point, bool snap) const {
    constexpr double pixelsPerDoubling = 100;
    glm::dvec3 factor(1);
    if (handle_.type == Gizmo::Handle::Type::Centre) {
        const QPointF offset = point - from_;
        factor = glm::dvec3(std::exp2((offset.x() - offset.y()) / pixelsPerDoubling));
    } else {
        const QPointF along = handle_.lines.front().p2() - centre_;
        factor[handle_.axis] = QPointF::dotProduct(point - centre_, along) /
                               QPointF::dotProduct(from_ - centre_, along);
    }
    return snap ? roundedTo(factor, 10) : factor;
}

} // namespace ember::ui
