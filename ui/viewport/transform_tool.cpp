#include "ui/viewport/transform_tool.h"

#include "algo/rigs/humanoid_map.h"
#include "authoring/rotation_mode.h"
#include "ui/viewport/point_handles.h"

namespace ember::ui {
namespace {

QString undoLabelOf(GizmoMode mode) {
    return std::array{QObject::tr("Move"), QObject::tr("Rotate"), QObject::tr("Scale")}.at(
        static_cast<std::size_t>(mode));
}

/// For an object that is turned from the gizmo's axes, each of its own takes the factor of the
/// nearest.
glm::dvec3 scaleAlongOwnAxes(const glm::dvec3& factors, const glm::dquat& toGizmo) {
    glm::dvec3 own;
    for (int axis = 0; axis < 3; ++axis)
        own[axis] = glm::dot(factors, glm::abs(rigs::nearestAxis(toGizmo * glm::dmat3(1)[axis])));
    return own;
}

} // namespace

TransformTool::TransformTool(Session& session, const GizmoDrag& drag, bool sharesPivot)
    : GizmoTool(session, drag, undoLabelOf(drag.mode())), sharesPivot_(sharesPivot) {
    const model::DocumentPtr posed = session.posedDocument();
    const model::Document& document = *posed;
    for (const model::ObjectId& id : model::topmostObjects(document, session.selection())) {
        const model::Object& object = document.at(id);
        const model::Transform start =
            session.document().at(id).snapshotAt(session.time()).transform;
        targets_.push_back({id, &object.kind(), sim::parentPose(document, object, session.time()),
                            sim::worldPivot(document, object, session.time()),
                            sim::rigidPose(document, object, session.time()).orientation, start,
                            authoring::rotatesByQuaternion(object)});
    }
    sharesPivot_ = sharesPivot && targets_.size() > 1;
}

PropertyAssignment TransformTool::Target::assignment(const char* path,
                                                     const model::Value& value) const {
    return {id, *model::PropertyPath::find(*kind, path), value};
}

void TransformTool::preview(GizmoDrag& drag, QPointF point, bool snap) {
    std::vector<PropertyAssignment> assignments;
    const auto orbit = [&](const Target& target, const glm::dmat3& change) {
        if (const glm::dvec3 arm = target.worldPivot - drag.pivot(); sharesPivot_)
            translate(target, change * arm - arm, assignments);
    };

    if (drag.mode() == GizmoMode::Move) {
        const std::optional<glm::dvec3> offset = drag.translationTo(point, snap);
        if (!offset)
            return;
        for (const Target& target : targets_)
            translate(target, forTarget(drag, target, *offset), assignments);
    } else if (drag.mode() == GizmoMode::Rotate) {
        const glm::dvec3 rotation = drag.rotationTo(point, snap);
        for (const Target& target : targets_) {
            rotate(target, forTarget(drag, target, rotation), assignments);
            orbit(target, glm::mat3_cast(geometry::fromRotationVector(rotation)));
        }
    } else {
        const glm::dvec3 factors = drag.scaleTo(point, snap);
        const glm::dmat3 axes = glm::mat3_cast(drag.orientation());
        for (const Target& target : targets_) {
            const glm::dvec3 own =
                sharesPivot_ ? scaleAlongOwnAxes(factors, glm::conjugate(drag.orientation()) *
                                                              target.worldOrientation)
                             : factors;
            assignments.push_back(target.assignment(
                "scale", roundChangedComponents(target.start.scale, target.start.scale * own)));
            orbit(target,
                  axes * glm::dmat3(glm::scale(glm::dmat4(1), factors)) * glm::transpose(axes));
        }
    }
    if (!assignments.empty())
        session().previewValues(assignments);
}

glm::dvec3 TransformTool::forTarget(const GizmoDrag& drag, const Target& target,
                                    const glm::dvec3& vector) const {
    return drag.usesLocalAxis() && !sharesPivot_
               ? target.worldOrientation * (glm::conjugate(drag.orientation()) * vector)
               : vector;
}

void TransformTool::translate(const Target& target, const glm::dvec3& offset,
                              std::vector<PropertyAssignment>& assignments) {
    const glm::dvec3& start = target.start.position;
    if (const std::optional<glm::dmat4> worldToParent = geometry::tryInverse(target.parent.matrix))
        assignments.push_back(target.assignment(
            "position",
            roundChangedComponents(start, start + glm::dmat3(*worldToParent) * offset)));
}

void TransformTool::rotate(const Target& target, const glm::dvec3& rotationVector,
                           std::vector<PropertyAssignment>& assignments) {
    const glm::dvec3 localRotation = glm::conjugate(target.parent.orientation) * rotationVector;
    const glm::dquat orientation = glm::normalize(target.start.orientation);
    if (target.usesQuaternion)
        return assignments.push_back(target.assignment(
            "orientation", geometry::fromRotationVector(localRotation) * orientation));

    // The angles are followed in steps from the start, so that a typed 720° is two turns.
    constexpr double maxStepRadians = 0.5;
    const int steps =
        std::clamp(static_cast<int>(glm::length(localRotation) / maxStepRadians) + 1, 1, 2000);
    glm::dvec3 degrees = target.start.rotation;
    for (int step = 1; step <= steps; ++step)
        degrees = geometry::toEulerDegrees(
            glm::conjugate(orientation) *
                geometry::fromRotationVector(localRotation * (1.0 * step / steps)) * orientation *
                geometry::fromEulerDegrees(target.start.rotation),
            degrees);
    assignments.push_back(
        target.assignment("rotation", roundChangedComponents(target.start.rotation, degrees)));
}

} // namespace ember::ui
