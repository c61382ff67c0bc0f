#include "sim/reparent.h"

#include "algo/geometry.h"
#include "sim/pose.h"

#include <algorithm>

namespace ember {
namespace {

/// Drops the dust that matrix arithmetic leaves on round numbers.
glm::dvec3 tidied(const glm::dvec3& vector) {
    return glm::clamp(glm::round(vector * 1e9) / 1e9 + 0.0, -largestNumber, largestNumber);
}

void carryOver(Transform& transform, const Pose& from, const Pose& to) {
    const std::optional<glm::dmat4> intoParent = inverseOf(to.matrix);
    if (!intoParent || from.matrix == to.matrix)
        return;

    const glm::dmat4 change = *intoParent * from.matrix;
    const glm::dquat orientation = glm::normalize(transform.orientation);
    const glm::dquat turn = orientation * fromEulerDegrees(transform.rotation);
    const glm::dmat3 axes = glm::dmat3(change) * glm::mat3_cast(turn);
    const glm::dvec3 stretch(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    const glm::dquat newTurn = glm::conjugate(to.orientation) * from.orientation * turn;

    transform.position =
        tidied(transformPoint(change, transform.position + transform.pivot) - transform.pivot);
    transform.rotation =
        tidied(toEulerDegrees(glm::conjugate(orientation) * newTurn, transform.rotation));
    transform.scale = tidied(transform.scale * stretch * from.mirror * to.mirror);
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
            if (object.isKeyed(Part::Transform) || !object.transform.follow.empty())
                return;
            // What is attached to a track goes to it, since no place in the world is "where it
            // was".
            if (before.isLifted(object))
                object.transform.position = glm::dvec3(0);
            else
                carryOver(object.transform, from, to);
        });
    }
}

} // namespace ember
