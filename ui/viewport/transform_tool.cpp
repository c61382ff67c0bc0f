#include "ui/viewport/transform_tool.h"

#include "authoring/rotation_mode.h"
#include "ui/viewport/point_handles.h"

namespace ember::ui {

TransformTool::TransformTool(Session& session, GizmoDrag drag)
    : session_(session), drag_(std::move(drag)) {
    const model::DocumentPtr posed = session.posedDocument();
    const model::Document& document = *posed;
    for (const model::ObjectId& id : model::topmostObjects(document, session.selection())) {
        const model::Object& object = document.at(id);
        const model::Transform start =
            session.document().at(id).snapshotAt(session.time()).transform;
        targets_.push_back({id, &object.kind(), sim::parentPose(document, object, session.time()),
                            start, authoring::rotatesByQuaternion(object), start.rotation});
    }
}

void TransformTool::move(QPointF point, Qt::KeyboardModifiers modifiers) {
    const bool snap = modifiers & Qt::ControlModifier;
    const std::vector<PropertyAssignment> assignments =
        drag_.mode() == GizmoMode::Move     ? moveAssignments(point, snap)
        : drag_.mode() == GizmoMode::Rotate ? rotateAssignments(point, snap)
                                            : scaleAssignments(point, snap);
    if (!assignments.empty())
        session_.previewValues(assignments);
}

void TransformTool::finish() {
    const std::array labels{QObject::tr("Move"), QObject::tr("Rotate"), QObject::tr("Scale")};
    session_.commit(labels.at(static_cast<std::size_t>(drag_.mode())));
}

std::vector<PropertyAssignment> TransformTool::moveAssignments(QPointF point, bool snap) const {
    const std::optional<glm::dvec3> offset = drag_.translationTo(point, snap);
    if (!offset)
        return {};

    std::vector<PropertyAssignment> assignments;
    for (const Target& target : targets_) {
        if (const std::optional<glm::dmat4> worldToParent =
                geometry::tryInverse(target.parent.matrix)) {
            const glm::dvec3& start = target.start.position;
            assignments.push_back(
                {target.id, *model::PropertyPath::find(*target.kind, "position"),
                 roundChangedComponents(start, start + glm::dmat3(*worldToParent) * *offset)});
        }
    }
    return assignments;
}

std::vector<PropertyAssignment> TransformTool::rotateAssignments(QPointF point, bool snap) {
    const glm::dvec3 worldRotation = drag_.rotationTo(point, snap);
    std::vector<PropertyAssignment> assignments;
    for (Target& target : targets_) {
        const glm::dvec3 localRotation = glm::conjugate(target.parent.orientation) * worldRotation;
        const glm::dquat orientation = glm::normalize(target.start.orientation);
        const glm::dquat newOrientation = geometry::fromRotationVector(localRotation) * orientation;
        if (target.usesQuaternion) {
            assignments.push_back({target.id,
                                   *model::PropertyPath::find(*target.kind, "orientation"),
                                   newOrientation});
            continue;
        }
        const glm::dquat rotation = glm::conjugate(orientation) * newOrientation *
                                    geometry::fromEulerDegrees(target.start.rotation);
        target.lastRotation = geometry::toEulerDegrees(rotation, target.lastRotation);
        assignments.push_back({target.id, *model::PropertyPath::find(*target.kind, "rotation"),
                               roundChangedComponents(target.start.rotation, target.lastRotation)});
    }
    return assignments;
}

std::vector<PropertyAssignment> TransformTool::scaleAssignments(QPointF point, bool snap) const {
    const glm::dvec3 factor = drag_.scaleTo(point, snap);
    std::vector<PropertyAssignment> assignments;
    assignments.reserve(targets_.size());
    for (const Target& target : targets_) {
        assignments.push_back(
            {target.id, *model::PropertyPath::find(*target.kind, "scale"),
             roundChangedComponents(target.start.scale, target.start.scale * factor)});
    }
    return assignments;
}

} // namespace ember::ui
