#include "authoring/reparent.h"

#include "algo/geometry/geometry.h"
#include "sim/pose.h"

#include <algorithm>

namespace ember {
namespace {

/// Removes the rounding error that matrix arithmetic leaves on round numbers.
glm::dvec3 tidied(const glm::dvec3& vector) {
    return glm::clamp(glm::round(vector * 1e9) / 1e9 + 0.0, -largestNumber, largestNumber);
}

/// Decomposes a matrix by Gram-Schmidt. `signs` are the signs that the scale must have.
ParentOffset offsetFor(const glm::dmat4& matrix, const glm::dvec3& signs) {
    glm::dmat3 axes(matrix);
    glm::dvec3 scale;
    for (int axis = 0; axis < 3; ++axis) {
        for (int earlier = 0; earlier < axis; ++earlier)
            axes[axis] = squareTo(axes[axis], axes[earlier]);
        scale[axis] = glm::length(axes[axis]) * signs[axis];
        axes[axis] /= scale[axis];
    }
    const glm::dmat3 upper = glm::transpose(axes) * glm::dmat3(matrix);
    return {tidied(matrix[3]), tidied(toEulerDegrees(glm::quat_cast(axes))), tidied(scale),
            tidied({upper[1][0] / scale.y, upper[2][0] / scale.z, upper[2][1] / scale.z})};
}

/// Bakes an offset into the transform's own values. Returns false if they cannot represent it, as
/// when a non-uniform scale would shear a rotated object.
bool foldInto(Transform& transform, const ParentOffset& offset, const glm::dmat4& asMatrix) {
    const bool isTurned = transform.rotation != glm::dvec3(0) ||
                          transform.orientation != noRotation || transform.shear != glm::dvec3(0);
    if (offset.shear != glm::dvec3(0) || (isTurned && offset.scale != glm::dvec3(offset.scale.x)))
        return false;

    const glm::dquat orientation = glm::normalize(transform.orientation);
    const glm::dquat turn =
        fromEulerDegrees(offset.rotation) * orientation * fromEulerDegrees(transform.rotation);
    transform.position =
        tidied(transformPoint(asMatrix, transform.position + transform.pivot) - transform.pivot);
    transform.rotation =
        tidied(toEulerDegrees(glm::conjugate(orientation) * turn, transform.rotation));
    transform.scale = tidied(transform.scale * offset.scale);
    return true;
}

void keepInPlace(Object& object, const Pose& from, const Pose& to) {
    const std::optional<glm::dmat4> intoParent = inverseOf(to.matrix);
    if (!intoParent || !inverseOf(from.matrix))
        return;
    object.transform.parentOffset = {};
    if (from.matrix == to.matrix)
        return;

    const glm::dmat4 change = *intoParent * from.matrix;
    const ParentOffset offset = offsetFor(change, from.mirror * to.mirror);
    if (object.isKeyed(Part::Transform) || !foldInto(object.transform, offset, change))
        object.transform.parentOffset = offset;
}

} // namespace

bool canReparent(const Document& document, const ObjectIds& ids, const ObjectId& parent) {
    return std::none_of(ids.begin(), ids.end(),
                        [&](const ObjectId& id) { return document.isWithin(parent, id); });
}

void reparent(Document& document, const ObjectIds& ids, const ObjectId& parent, Ticks time) {
    const Pose to = parent.empty() ? Pose{} : rigidPose(document, document.at(parent), time);
    const Document before = document;
    for (const ObjectId& id : topmost(before, ids)) {
        const Pose from = parentPose(before, before.at(id), time);
        document.modify(id, [&](Object& object) {
            object.identity.parent = parent;
            if (!object.transform.follow.empty())
                return;
            // An object that is parented to a 2D object snaps to it, since there is no world pose
            // to preserve.
            if (!before.isLifted(object)) {
                keepInPlace(object, from, to);
            } else if (!object.isKeyed(Part::Transform)) {
                object.transform.position = glm::dvec3(0);
                object.transform.parentOffset = {};
            }
        });
    }
}

} // namespace ember
