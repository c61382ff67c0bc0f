#include "ui/viewport/transform_tool.h"

#include "ui/viewport/grips.h"

namespace ember {
namespace {

template <class Number>
Number roundedTo(Number value, double stepsPerUnit) {
    return glm::round(value * stepsPerUnit) / stepsPerUnit;
}

} // namespace

TransformTool::TransformTool(Session& session, const Projector& projector, const Gizmo& gizmo,
                             Gizmo::Handle handle, QPointF from)
    : session_(session), projector_(projector), mode_(gizmo.mode()), pivot_(gizmo.pivot()),
      centre_(projector.project(pivot_).value_or(from)), handle_(std::move(handle)), from_(from),
      last_(from) {
    const DocumentPtr staged = session.staged();
    const Document& document = *staged;
    for (const ObjectId& id : topmost(document, session.selection())) {
        const Object& object = document.at(id);
        const Transform start = object.frozenAt(session.time()).transform;
        subjects_.push_back({id, &object.kind(), parentPose(document, object, session.time()),
                             start, object.track("orientation") != nullptr, start.rotation});
    }
}

void TransformTool::move(QPointF point, Qt::KeyboardModifiers modifiers) {
    const bool snap = modifiers & Qt::ControlModifier;
    const std::vector<Assignment> assignments = mode_ == GizmoMode::Move     ? moved(point, snap)
                                                : mode_ == GizmoMode::Rotate ? turned(point, snap)
                                                                             : scaled(point, snap);
    if (!assignments.empty())
        session_.previewValues(assignments);
}

void TransformTool::finish() {
    const std::array labels{QObject::tr("Move"), QObject::tr("Rotate"), QObject::tr("Scale")};
    session_.commit(labels.at(static_cast<std::size_t>(mode_)));
}

std::optional<glm::dvec3> TransformTool::pointOnHandle(QPointF point) const {
    if (handle_.form == Gizmo::Handle::Form::Axis)
        return projector_.alongLine(point, {pivot_, handle_.direction});
    return projector_.onPlane(point, pivot_, handle_.direction);
}

std::vector<Assignment> TransformTool::moved(QPointF point, bool snap) const {
    const std::optional<glm::dvec3> from = pointOnHandle(from_);
    const std::optional<glm::dvec3> to = pointOnHandle(point);
    if (!from || !to)
        return {};

    const glm::dvec3 shift = snap ? roundedTo(*to - *from, 10) : *to - *from;
    std::vector<Assignment> assignments;
    for (const Subject& subject : subjects_) {
        if (const std::optional<glm::dmat4> intoParent = inverseOf(subject.parent.matrix)) {
            const glm::dvec3& start = subject.start.position;
            assignments.push_back({subject.id, *Slot::find(*subject.kind, "position"),
                                   tidyChange(start, start + glm::dmat3(*intoParent) * shift)});
        }
    }
    return assignments;
}

std::vector<Assignment> TransformTool::turned(QPointF point, bool snap) {
    sweptDegrees_ += std::remainder(QLineF(centre_, last_).angleTo(QLineF(centre_, point)), 360);
    last_ = point;

    const double side = glm::dot(handle_.direction, projector_.towardsEye(pivot_)) < 0 ? -1 : 1;
    const double degrees =
        side * (snap ? 15 * std::round(sweptDegrees_ / 15) : roundedTo(sweptDegrees_, 10));
    std::vector<Assignment> assignments;
    for (Subject& subject : subjects_) {
        const glm::dvec3 axis = glm::conjugate(subject.parent.orientation) * handle_.direction;
        const glm::dquat orientation = glm::normalize(subject.start.orientation);
        const glm::dquat now = fromRotationVector(axis * glm::radians(degrees)) * orientation;
        if (subject.turnsByOrientation) {
            assignments.push_back({subject.id, *Slot::find(*subject.kind, "orientation"), now});
            continue;
        }
        const glm::dquat rotation =
            glm::conjugate(orientation) * now * fromEulerDegrees(subject.start.rotation);
        subject.lastRotation = toEulerDegrees(rotation, subject.lastRotation);
        assignments.push_back({subject.id, *Slot::find(*subject.kind, "rotation"),
                               tidyChange(subject.start.rotation, subject.lastRotation)});
    }
    return assignments;
}

std::vector<Assignment> TransformTool::scaled(QPointF point, bool snap) const {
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
    if (snap)
        factor = roundedTo(factor, 10);

    std::vector<Assignment> assignments;
    assignments.reserve(subjects_.size());
    for (const Subject& subject : subjects_) {
        assignments.push_back({subject.id, *Slot::find(*subject.kind, "scale"),
                               tidyChange(subject.start.scale, subject.start.scale * factor)});
    }
    return assignments;
}

} // namespace ember
