#include "ui/viewport/gizmo.h"

#include "ui/theme/theme.h"
#include "ui/widgets/keyboard_grab.h"

#include <QPainter>

namespace ember::ui {
namespace {

constexpr double arrowLengthPixels = 80;
constexpr double centreHandlePixels = 6;
constexpr int gizmoViewAxis = 3;

QPolygonF regularPolygon(QPointF centre, double radius, int sides, double radians) {
    QPolygonF corners;
    for (int i = 0; i < sides; ++i) {
        const double angle = radians + i * glm::two_pi<double>() / sides;
        corners << centre + QPointF(std::cos(angle), std::sin(angle)) * radius;
    }
    return corners;
}

} // namespace

Gizmo::Gizmo(GizmoMode mode, const Projector& projector, const glm::dvec3& pivot,
             const glm::dquat& orientation, bool isLocal)
    : mode_(mode), projector_(projector), pivot_(pivot), orientation_(orientation),
      isLocal_(isLocal || mode == GizmoMode::Scale),
      arrowLength_(arrowLengthPixels * projector.metresPerPixel(pivot)) {
    const std::optional<QPointF> centre = projector.project(pivot);
    if (!centre)
        return;

    const glm::dvec3 towardsCamera = -projector.view().forward();
    if (mode == GizmoMode::Rotate)
        addRing(gizmoViewAxis, towardsCamera, arrowLength_ * 1.05);
    else
        handles_.push_back({Handle::Type::Centre,
                            gizmoViewAxis,
                            towardsCamera,
                            {},
                            regularPolygon(*centre, centreHandlePixels, 16, 0)});

    for (int axis = 0; axis < 3; ++axis) {
        if (mode == GizmoMode::Rotate)
            addRing(axis, axisDirection(axis), arrowLength_ * 0.85);
        else
            addAxis(axis, axisDirection(axis));
        if (mode == GizmoMode::Move)
            addPlane(axis, axisDirection(axis));
    }
}

Gizmo::Handle Gizmo::viewHandle() const {
    return {mode_ == GizmoMode::Rotate ? Handle::Type::Ring : Handle::Type::Centre, gizmoViewAxis,
            -projector_.view().forward()};
}

glm::dvec3 Gizmo::axisDirection(int axis) const {
    return (isLocal_ ? orientation_ : geometry::identityRotation) * glm::dmat3(1)[axis % 3];
}

void Gizmo::addAxis(int axis, const glm::dvec3& direction) {
    // An arrow that points at the camera cannot be dragged accurately, so it is omitted.
    const QList<QLineF> shaft = projector_.project(
        {pivot_ + direction * (0.18 * arrowLength_), pivot_ + direction * arrowLength_});
    if (shaft.empty() || shaft[0].length() < 10)
        return;

    const double angle = std::atan2(shaft[0].dy(), shaft[0].dx());
    const QPolygonF tip =
        mode_ == GizmoMode::Move
            ? regularPolygon(shaft[0].p2(), 7, 3, angle)
            : regularPolygon(shaft[0].p2(), 6, 4, angle + glm::quarter_pi<double>());
    handles_.push_back({Handle::Type::Axis, axis, direction, shaft, tip});
}

void Gizmo::addPlane(int axis, const glm::dvec3& normal) {
    if (std::abs(glm::dot(normal, projector_.directionToCamera(pivot_))) < 0.2)
        return;

    QPolygonF square;
    for (const glm::dvec2 at : {glm::dvec2(0.32, 0.32), {0.48, 0.32}, {0.48, 0.48}, {0.32, 0.48}}) {
        if (const auto corner = projector_.project(
                pivot_ +
                (axisDirection(axis + 1) * at.x + axisDirection(axis + 2) * at.y) * arrowLength_))
            square << *corner;
    }
    handles_.push_back({Handle::Type::Plane, axis, normal, {}, square});
}

void Gizmo::addRing(int axis, const glm::dvec3& normal, double radius) {
    // Only the near half shows, which keeps three rings readable.
    const geometry::Polyline circle = geometry::circlePolyline(normal, radius);
    QList<QLineF> lines;
    for (std::size_t i = 1; i < circle.size(); ++i) {
        if (axis == gizmoViewAxis ||
            glm::dot(circle[i], projector_.directionToCamera(pivot_)) > -0.2 * radius)
            lines += projector_.project({pivot_ + circle[i - 1], pivot_ + circle[i]});
    }
    handles_.push_back({Handle::Type::Ring, axis, normal, lines});
}

const Gizmo::Handle* Gizmo::handleAt(QPointF point) const {
    const Handle* nearest = nullptr;
    double nearestDistance = hitRadiusPixels;
    for (const Handle& handle : handles_) {
        const double distance = handle.area.containsPoint(point, Qt::OddEvenFill)
                                    ? 0
                                    : distanceBetween(point, handle.lines);
        if (distance < nearestDistance) {
            nearest = &handle;
            nearestDistance = distance;
        }
    }
    return nearest;
}

void Gizmo::paint(QPainter& painter, const Handle* highlighted) const {
    for (const Handle& handle : handles_) {
        const QColor baseColor =
            handle.axis == gizmoViewAxis ? theme::text : theme::axisColor(handle.axis);
        const QColor color =
            &handle == highlighted ? theme::mixColors(baseColor, Qt::white, 0.6) : baseColor;
        painter.setPen(
            QPen(color, handle.axis == gizmoViewAxis ? 1.2 : 2.2, Qt::SolidLine, Qt::RoundCap));
        painter.drawLines(handle.lines);
        painter.setPen(QPen(color, 1.2));
        painter.setBrush(handle.type == Handle::Type::Axis ? color
                                                           : theme::withOpacity(color, 0.35));
        painter.drawPolygon(handle.area);
    }
}

} // namespace ember::ui
