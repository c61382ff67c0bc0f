#include "ui/viewport/handle_drag.h"

namespace ember {
namespace {

template <class Number>
Number roundedTo(Number value, double stepsPerUnit) {
    return glm::round(value * stepsPerUnit) / stepsPerUnit;
}

} // namespace

HandleDrag::HandleDrag(const Projector& projector, const Gizmo& gizmo, Gizmo::Handle handle,
                       QPointF from)
    : projector_(projector), mode_(gizmo.mode()), pivot_(gizmo.pivot()),
      centre_(projector.project(pivot_).value_or(from)), handle_(std::move(handle)), from_(from),
      last_(from) {}

std::optional<glm::dvec3> HandleDrag::pointOnHandle(QPointF point) const {
    if (handle_.form == Gizmo::Handle::Form::Axis)
        return projector_.alongLine(point, {pivot_, handle_.direction});
    return projector_.onPlane(point, pivot_, handle_.direction);
}

std::optional<glm::dvec3> HandleDrag::shiftTo(QPointF point, bool snap) const {
    const std::optional<glm::dvec3> from = pointOnHandle(from_);
    const std::optional<glm::dvec3> to = pointOnHandle(point);
    if (!from || !to)
        return std::nullopt;
    return snap ? roundedTo(*to - *from, 10) : *to - *from;
}

glm::dvec3 HandleDrag::turnTo(QPointF point, bool snap) {
    sweptDegrees_ += std::remainder(QLineF(centre_, last_).angleTo(QLineF(centre_, point)), 360);
    last_ = point;

    const double side = glm::dot(handle_.direction, projector_.towardsEye(pivot_)) < 0 ? -1 : 1;
    const double degrees =
        snap ? 15 * std::round(sweptDegrees_ / 15) : roundedTo(sweptDegrees_, 10);
    return handle_.direction * glm::radians(side * degrees);
}

glm::dvec3 HandleDrag::scaleTo(QPointF point, bool snap) const {
    constexpr double pixelsPerDoubling = 100;
    glm::dvec3 factor(1);
    if (handle_.form == Gizmo::Handle::Form::Centre) {
        const QPointF shift = point - from_;
        factor = glm::dvec3(std::exp2((shift.x() - shift.y()) / pixelsPerDoubling));
    } else {
        const QPointF along = handle_.lines.front().p2() - centre_;
        factor[handle_.axis] = QPointF::dotProduct(point - centre_, along) /
                               QPointF::dotProduct(from_ - centre_, along);
    }
    return snap ? roundedTo(factor, 10) : factor;
}

} // namespace ember
