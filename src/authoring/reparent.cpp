#include "authoring/reparent.h"

#include "algo/geometry/geometry.h"
#include "sim/pose.h"
#include "sim/resolve.h"

#include <algorithm>

namespace ember::authoring {
namespace {

/// Removes the rounding error that matrix arithmetic leaves on round numbers.
glm::dvec3 roundOffNoise(const glm::dvec3& vector) {
    return glm::clamp(glm::round(vector * 1e9) / 1e9 + 0.0, -model::maxPropertyValue,
                      model::maxPropertyValue);
}

/// Decomposes a matrix by Gram-Schmidt. `signs` are the signs that the scale must have.
model::ParentOffset decomposeParentOffset(const glm::dmat4& matrix, const glm::dvec3& signs) {
    glm::dmat3 axes(matrix);
    glm::dvec3 scale;
    for (int axis = 0; axis < 3; ++axis) {
        for (int earlier = 0; earlier < axis; ++earlier)
            axes[axis] = geometry::projectOnPlane(axes[axis], axes[earlier]);
        scale[axis] = glm::length(axes[axis]) * signs[axis];
        axes[axis] /= scale[axis];
    }
    const glm::dmat3 upper = glm::transpose(axes) * glm::dmat3(matrix);
    return {roundOffNoise(matrix[3]), roundOffNoise(geometry::toEulerDegrees(glm::quat_cast(axes))),
            roundOffNoise(scale),
            roundOffNoise({upper[1][0] / scale.y, upper[2][0] / scale.z, upper[2][1] / scale.z})};
}

/// Bakes an offset into the transform's own values. Returns false if they cannot represent it, as
/// when a non-uniform scale would shear a rotated object.
bool bakeOffsetIntoTransform(model::Transform& transform, const model::ParentOffset& offset,
                             const glm::dmat4& asMatrix) {
    const bool isRotated = transform.rotation != glm::dvec3(0) ||
                           transform.orientation != geometry::identityRotation ||
                           transform.shear != glm::dvec3(0);
    if (offset.shear != glm::dvec3(0) || (isRotated && offset.scale != glm::dvec3(offset.scale.x)))
        return false;

    const glm::dquat orientation = glm::normalize(transform.orientation);
    const glm::dquat rotation = geometry::fromEulerDegrees(offset.rotation) * orientation *
                                geometry::fromEulerDegrees(transform.rotation);
    transform.position = roundOffNoise(
        geometry::transformPoint(asMatrix, transform.position + transform.pivot) - transform.pivot);
    transform.rotation = roundOffNoise(
        geometry::toEulerDegrees(glm::conjugate(orientation) * rotation, transform.rotation));
    transform.scale = roundOffNoise(transform.scale * offset.scale);
    return true;
}

void preserveWorldPose(model::Object& object, const sim::Pose& from, const sim::Pose& to) {
    const std::optional<glm::dmat4> worldToParent = geometry::tryInverse(to.matrix);
    if (!worldToParent || !geometry::tryInverse(from.matrix))
        return;
    object.transform.parentOffset = {};
    if (from.matrix == to.matrix)
        return;

    const glm::dmat4 change = *worldToParent * from.matrix;
    const model::ParentOffset offset =
        decomposeParentOffset(change, from.scaleSigns * to.scaleSigns);
    if (object.isKeyed(model::ObjectPart::Transform) || !object.drivers.empty() ||
        !bakeOffsetIntoTransform(object.transform, offset, change))
        object.transform.parentOffset = offset;
}

} // namespace

bool canReparent(const model::Document& document, const model::ObjectIds& ids,
                 const model::ObjectId& parent) {
    return std::none_of(ids.begin(), ids.end(), [&](const model::ObjectId& id) {
        return document.isInSubtree(parent, id);
    });
}

void reparent(model::Document& document, const model::ObjectIds& ids, const model::ObjectId& parent,
              Ticks time, std::shared_ptr<const sim::SimulatedPoses> poses) {
    const model::Document before =
        sim::resolveDocument(model::publish(document))->posed(std::move(poses));
    const sim::Pose to =
        parent.empty() ? sim::Pose{} : sim::rigidPose(before, before.at(parent), time);
    for (const model::ObjectId& id : model::topmostObjects(before, ids)) {
        if (before.at(id).identity.parent == parent)
            continue;
        const sim::Pose from = sim::parentPose(before, before.at(id), time);
        document.modify(id, [&](model::Object& object) {
            object.identity.parent = parent;
            if (!object.transform.followPath.empty())
                return;
            // An object that is parented to a 2D object snaps to it, since there is no world pose
            // to preserve.
            if (!before.isAnchoredTo2d(object)) {
                preserveWorldPose(object, from, to);
            } else if (!object.isKeyed(model::ObjectPart::Transform)) {
                object.transform.position = glm::dvec3(0);
                object.transform.parentOffset = {};
            }
        });
    }
}

} // namespace ember::authoring
