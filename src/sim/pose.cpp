#include "sim/pose.h"

#include "algo/geometry/geometry.h"
#include "sim/capabilities.h"
#include "sim/constraints.h"
#include "sim/image_space.h"
#include "sim/scene_host.h"

#include <algorithm>

namespace ember::sim {
namespace {

/// The time span of the finite differences that give velocities.
constexpr Ticks velocitySampleSpan = ticksPerSecond / 10'000;

Pose localPose(const model::LocalTransform& transform) {
    Pose pose;
    // Most objects are only moved.
    if (transform.rotation == glm::dvec3(0) &&
        transform.orientation == geometry::identityRotation && transform.scale == glm::dvec3(1) &&
        transform.shear == glm::dvec3(0)) {
        pose.matrix[3] += glm::dvec4(transform.position, 0);
        return pose;
    }
    pose.orientation =
        glm::normalize(transform.orientation) * geometry::fromEulerDegrees(transform.rotation);
    const glm::dvec3& shear = transform.shear;
    glm::dmat3 axes =
        glm::mat3_cast(pose.orientation) * glm::dmat3(1, 0, 0, shear.x, 1, 0, shear.y, shear.z, 1);
    for (int axis = 0; axis < 3; ++axis) {
        axes[axis] *= transform.scale[axis];
        pose.scaleSigns[axis] = transform.scale[axis] < 0 ? -1 : 1;
    }
    pose.matrix = geometry::transformAboutPivot(transform.pivot, axes);
    pose.matrix[3] += glm::dvec4(transform.position, 0);
    return pose;
}

Pose composePoses(const Pose& outer, const Pose& inner) {
    return {outer.matrix * inner.matrix, outer.orientation * inner.orientation,
            outer.scaleSigns * inner.scaleSigns};
}

/// Whether a host's root transform places the object, if it has no parent.
bool followsRoot(const model::Document& document, const model::Object& object) {
    return document.host() && document.host()->moves(object) && !object.kind().is2d;
}

/// Converts a local pose to world space, through the object's parent or path.
Pose applyParentPose(const Pose& local, const model::Document& document,
                     const model::Object& object, Ticks time) {
    if (object.identity.parent.empty() && object.transform.followPath.empty() &&
        object.transform.parentOffset == model::ParentOffset() && !followsRoot(document, object))
        return local;
    return composePoses(parentPose(document, object, time), local);
}

double matrixDistance(const glm::dmat4& a, const glm::dmat4& b) {
    double sum = 0;
    for (int column = 0; column < 4; ++column)
        sum += glm::distance(a[column], b[column]);
    return sum;
}

} // namespace

glm::dvec3 Pose::scale() const {
    return scaleSigns *
           glm::dvec3(glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2]));
}

Ticks transformKeyTime(const model::Document& document, const model::Object& object, Ticks time) {
    const model::Transform& stored = object.transform;
    return stored.startEventSender.empty()
               ? time
               : timeSinceEvent(document, stored.startEventSender, stored.startEvent, time);
}

Pose worldPose(const model::Document& document, const model::Object& object, Ticks time) {
    Pose pose = rigidPose(document, object, time);
    for (const model::Object* ancestor = &object; ancestor;
         ancestor = ancestor->transform.followPath.empty() && !document.isAnchoredTo2d(*ancestor)
                        ? document.parentOf(*ancestor)
                        : nullptr) {
        if (ancestor->transform.squash != 0 ||
            (!ancestor->hasOnlyTransformCurves() && ancestor->isKeyed(&model::Transform::squash)))
            pose.matrix = squashAndStretch(document, *ancestor, time) * pose.matrix;
    }
    return pose;
}

Pose rigidPose(const model::Document& document, const model::Object& object, Ticks time) {
    const Pose base = basePose(document, object, time);
    const SimulatedPose* simulatedPose = simulatedPoseOf(document, object.id);
    return simulatedPose ? simulatedPose->deltaAt(time).appliedTo(base) : base;
}

Pose basePose(const model::Document& document, const model::Object& object, Ticks time) {
    const Ticks keyTime = transformKeyTime(document, object, time);
    if (object.hasOnlyTransformCurves() && object.transform.attachments.empty() &&
        object.transform.lookAt.empty())
        return applyParentPose(localPose(object.localTransformAt(keyTime)), document, object, time);

    const model::Transform transform = object.transformAt(keyTime);
    Pose pose = applyParentPose(localPose(transform), document, object, time);
    for (const model::Attachment& attachment : transform.attachments)
        pose = applyAttachment(attachment, pose, document, time);
    const model::Object* target = document.findReferenced(transform.lookAt);
    return target ? applyLookAt(worldPivot(document, *target, time), pose, transform) : pose;
}

Pose parentPose(const model::Document& document, const model::Object& object, Ticks time) {
    if (!object.transform.followPath.empty())
        return followPathPose(document, object, time);
    const model::Object* parent = document.parentOf(object);
    Pose pose;
    if (parent)
        pose = document.isAnchoredTo2d(object) ? anchorPoseFrom2d(document, *parent, time)
                                               : rigidPose(document, *parent, time);
    else if (followsRoot(document, object))
        pose = document.host()->rootAt(time).appliedTo(pose);

    const model::ParentOffset& offset = object.transform.parentOffset;
    if (offset == model::ParentOffset())
        return pose;
    return composePoses(pose, localPose({.position = offset.position,
                                         .rotation = offset.rotation,
                                         .scale = offset.scale,
                                         .shear = offset.shear}));
}

glm::dvec3 worldPivot(const model::Document& document, const model::Object& object, Ticks time) {
    return geometry::transformPoint(
        rigidPose(document, object, time).matrix,
        object.transformAt(transformKeyTime(document, object, time)).pivot);
}

bool poseCanMove(const model::Document& document, const model::Object& object) {
    return simulatesPose(object) || basePoseCanMove(document, object);
}

bool basePoseCanMove(const model::Document& document, const model::Object& object) {
    const model::Object* path = document.findReferenced(object.transform.followPath);
    const std::array inputs{path ? path : document.parentOf(object),
                            document.findReferenced(object.transform.lookAt)};
    return followsRoot(document, object) || object.isKeyed(model::ObjectPart::Transform) ||
           !object.transform.attachments.empty() || document.isAnchoredTo2d(object) ||
           (path && path->isKeyed(model::ObjectPart::Settings)) ||
           std::any_of(inputs.begin(), inputs.end(), [&](const model::Object* input) {
               return input && poseCanMove(document, *input);
           });
}

glm::dvec3 worldVelocity(const model::Document& document, const model::Object& object,
                         const glm::dvec3& point, Ticks time) {
    const auto at = [&](Ticks when) {
        return geometry::transformPoint(rigidPose(document, object, when).matrix, point);
    };
    const glm::dvec3 now = at(time);
    const glm::dvec3 before = (now - at(time - velocitySampleSpan)) / toSeconds(velocitySampleSpan);
    const glm::dvec3 after = (at(time + velocitySampleSpan) - now) / toSeconds(velocitySampleSpan);

    const double slower = std::min(glm::length(before), glm::length(after));
    if (glm::distance(before, after) <= slower / 10)
        return (before + after) / 2.0;

    // Where the velocity is discontinuous, use the motion that follows, unless it is a teleport.
    if (!teleportsWithin(document, object, {time, time + velocitySampleSpan}))
        return after;
    return teleportsWithin(document, object, {time - velocitySampleSpan, time}) ? glm::dvec3(0)
                                                                                : before;
}

bool teleportsWithin(const model::Document& document, const model::Object& object,
                     Interval interval) {
    glm::dmat4 first = rigidPose(document, object, interval.begin).matrix;
    glm::dmat4 last = rigidPose(document, object, interval.end).matrix;
    const double totalDistance = matrixDistance(first, last);

    // Bisect towards the faster half. Continuous motion shrinks with the interval; a teleport does
    // not.
    while (interval.length() > 1 && matrixDistance(first, last) > totalDistance / 2) {
        const glm::dmat4 middle = rigidPose(document, object, interval.middle()).matrix;
        if (matrixDistance(first, middle) > matrixDistance(middle, last)) {
            interval.end = interval.middle();
            last = middle;
        } else {
            interval.begin = interval.middle();
            first = middle;
        }
    }
    return matrixDistance(first, last) > totalDistance / 2;
}

bool isVisibleInHierarchy(const model::Document& document, const model::Object& object,
                          Ticks time) {
    const model::Object* parent = document.parentOf(object);
    return object.visibleAt(time) && (!parent || document.isAnchoredTo2d(object) ||
                                      isVisibleInHierarchy(document, *parent, time));
}

} // namespace ember::sim
