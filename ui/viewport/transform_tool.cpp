#include "ui/viewport/transform_tool.h"

#include "authoring/rotation_mode.h"
#include "ui/viewport/grips.h"

namespace ember {

TransformTool::TransformTool(Session& session, HandleDrag drag)
    : session_(session), drag_(std::move(drag)) {
    const DocumentPtr staged = session.staged();
    const Document& document = *staged;
    for (const ObjectId& id : topmost(document, session.selection())) {
        const Object& object = document.at(id);
        const Transform start = object.frozenAt(session.time()).transform;
        subjects_.push_back({id, &object.kind(), parentPose(document, object, session.time()),
                             start, rotatesByQuaternion(object), start.rotation});
    }
}

void TransformTool::move(QPointF point, Qt::KeyboardModifiers modifiers) {
    const bool snap = modifiers & Qt::ControlModifier;
    const std::vector<Assignment> assignments = drag_.mode() == GizmoMode::Move ? moved(point, snap)
                                                : drag_.mode() == GizmoMode::Rotate
                                                    ? turned(point, snap)
                                                    : scaled(point, snap);
    if (!assignments.empty())
        session_.previewValues(assignments);
}

void TransformTool::finish() {
    const std::array labels{QObject::tr("Move"), QObject::tr("Rotate"), QObject::tr("Scale")};
    session_.commit(labels.at(static_cast<std::size_t>(drag_.mode())));
}

std::vector<Assignment> TransformTool::moved(QPointF point, bool snap) const {
    const std::optional<glm::dvec3> shift = drag_.shiftTo(point, snap);
    if (!shift)
        return {};

    std::vector<Assignment> assignments;
    for (const Subject& subject : subjects_) {
        if (const std::optional<glm::dmat4> intoParent = inverseOf(subject.parent.matrix)) {
            const glm::dvec3& start = subject.start.position;
            assignments.push_back({subject.id, *Slot::find(*subject.kind, "position"),
                                   tidyChange(start, start + glm::dmat3(*intoParent) * *shift)});
        }
    }
    return assignments;
}

std::vector<Assignment> TransformTool::turned(QPointF point, bool snap) {
    const glm::dvec3 turn = drag_.turnTo(point, snap);
    std::vector<Assignment> assignments;
    for (Subject& subject : subjects_) {
        const glm::dvec3 own = glm::conjugate(subject.parent.orientation) * turn;
        const glm::dquat orientation = glm::normalize(subject.start.orientation);
        const glm::dquat now = fromRotationVector(own) * orientation;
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
    const glm::dvec3 factor = drag_.scaleTo(point, snap);
    std::vector<Assignment> assignments;
    assignments.reserve(subjects_.size());
    for (const Subject& subject : subjects_) {
        assignments.push_back({subject.id, *Slot::find(*subject.kind, "scale"),
                               tidyChange(subject.start.scale, subject.start.scale * factor)});
    }
    return assignments;
}

} // namespace ember
