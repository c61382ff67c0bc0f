#include "ui/viewport/gizmo_drag.h"

#include "algo/scripting/arithmetic.h"
#include "ui/theme/theme.h"

#include <QPainter>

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
      orientation_(gizmo.orientation()), startsLocal_(gizmo.isLocal()), isLocal_(startsLocal_),
      centre_(projector.project(pivot_).value_or(from)), handle_(std::move(handle)),
      viewHandle_(gizmo.viewHandle()), from_(from), lastPoint_(from) {}

void GizmoDrag::handleKey(int key, Qt::KeyboardModifiers modifiers) {
    if (key >= Qt::Key_X && key <= Qt::Key_Z)
        lockAxis(key - Qt::Key_X, modifiers.testFlag(Qt::ShiftModifier));
    else if (key == Qt::Key_Backspace && !typed_.empty())
        typed_.pop_back();
    else if (key >= Qt::Key_ParenLeft && key <= Qt::Key_9)
        typed_ += static_cast<char>(key);
}

void GizmoDrag::lockAxis(int axis, bool locksPlane) {
    using enum Gizmo::Handle::Type;
    const Gizmo::Handle::Type type = mode_ == GizmoMode::Rotate ? Ring : locksPlane ? Plane : Axis;
    const bool isRepeated = handle_.axis == axis && handle_.type == type;
    const bool unlocks = isRepeated && (isLocal_ != startsLocal_ || mode_ == GizmoMode::Scale);
    isLocal_ = startsLocal_ != (isRepeated && !unlocks);
    handle_ = unlocks ? viewHandle_ : Gizmo::Handle{type, axis, directionOf(axis)};
}

glm::dvec3 GizmoDrag::directionOf(int axis) const {
    return (isLocal_ ? orientation_ : geometry::identityRotation) * glm::dmat3(1)[axis % 3];
}

std::optional<double> GizmoDrag::typedAmount() const {
    const std::optional<double> amount = scripting::evaluateArithmetic(typed_);
    return amount ? std::optional(std::clamp(*amount, -1e6, 1e6)) : std::nullopt;
}

QString GizmoDrag::describe() const {
    QStringList parts{
        std::array{QObject::tr("Move"), QObject::tr("Rotate"), QObject::tr("Scale")}.at(
            static_cast<std::size_t>(mode_))};
    if (handle_.axis < 3) {
        const QString axis = (isLocal_ ? QObject::tr("local %1") : QObject::tr("world %1"))
                                 .arg(QChar('X' + handle_.axis));
        parts.append(handle_.type == Gizmo::Handle::Type::Plane ? QObject::tr("except %1").arg(axis)
                                                                : axis);
    }
    parts.append(
        typed_.empty()
            ? QObject::tr(
                  "X, Y or Z locks an axis · type a number to be exact · Ctrl snaps · Esc cancels")
            : QString::fromStdString(typed_) +
                  std::array{" m", "°", "×"}.at(static_cast<std::size_t>(mode_)));
    return parts.join(" · ");
}

void GizmoDrag::paint(QPainter& painter) const {
    const double reach = 4000 * projector_.metresPerPixel(pivot_);
    for (int axis = 0; axis < 3 && handle_.axis < 3; ++axis) {
        if ((axis == handle_.axis) == (handle_.type == Gizmo::Handle::Type::Plane))
            continue;
        painter.setPen(theme::withOpacity(theme::axisColor(axis), 0.7));
        painter.drawLines(projector_.project(
            {pivot_ - directionOf(axis) * reach, pivot_ + directionOf(axis) * reach}));
    }
}

std::optional<glm::dvec3> GizmoDrag::pointOnHandle(QPointF point) const {
    if (handle_.type == Gizmo::Handle::Type::Axis)
        return projector_.unprojectToLine(point, {pivot_, handle_.direction});
    return projector_.unprojectToPlane(point, pivot_, handle_.direction);
}

std::optional<glm::dvec3> GizmoDrag::translationTo(QPointF point, bool snap) const {
    // With no single axis, a typed distance is along the first that is free.
    if (const std::optional<double> typed = typedAmount())
        return (handle_.type == Gizmo::Handle::Type::Axis
                    ? handle_.direction
                    : directionOf(handle_.axis == 0 ? 1 : 0)) *
               *typed;

    const std::optional<glm::dvec3> from = pointOnHandle(from_);
    const std::optional<glm::dvec3> to = pointOnHandle(point);
    if (!from || !to)
        return std::nullopt;
    const glm::dquat axes = usesLocalAxis() ? orientation_ : geometry::identityRotation;
    return snap ? axes * roundedTo(glm::conjugate(axes) * (*to - *from), 10) : *to - *from;
}

glm::dvec3 GizmoDrag::rotationTo(QPointF point, bool snap) {
    sweptDegrees_ +=
        std::remainder(QLineF(centre_, lastPoint_).angleTo(QLineF(centre_, point)), 360);
    lastPoint_ = point;
    if (const std::optional<double> typed = typedAmount())
        return handle_.direction * glm::radians(*typed);

    const double side =
        glm::dot(handle_.direction, projector_.directionToCamera(pivot_)) < 0 ? -1 : 1;
    const double degrees =
        snap ? 15 * std::round(sweptDegrees_ / 15) : roundedTo(sweptDegrees_, 10);
    return handle_.direction * glm::radians(side * degrees);
}

glm::dvec3 GizmoDrag::scaleTo(QPointF point, bool snap) const {
    constexpr double pixelsPerDoubling = 100;
    double factor = std::exp2(((point - from_).x() - (point - from_).y()) / pixelsPerDoubling);
    if (!handle_.lines.empty()) {
        const QPointF along = handle_.lines.front().p2() - centre_;
        factor = QPointF::dotProduct(point - centre_, along) /
                 QPointF::dotProduct(from_ - centre_, along);
    }
    factor = typedAmount().value_or(snap ? roundedTo(factor, 10) : factor);

    glm::dvec3 factors(handle_.type == Gizmo::Handle::Type::Axis ? 1 : factor);
    if (handle_.axis < 3)
        factors[handle_.axis] = handle_.type == Gizmo::Handle::Type::Axis ? factor : 1;
    return factors;
}

} // namespace ember::ui
