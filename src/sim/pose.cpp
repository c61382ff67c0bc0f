#include "sim/pose.h"

#include "algo/geometry/geometry.h"
#include "sim/capabilities.h"
#include "sim/constraints.h"
#include "sim/instance_inputs.h"
#include "sim/picture_space.h"

#include <algorithm>

namespace ember {
namespace {

/// The time span of the finite differences that give velocities.
constexpr Ticks instant = ticksPerSecond / 10'000;

Pose localPose(const LocalTransform& transform) {
    Pose pose;
    pose.orientation = glm::normalize(transform.orientation) * fromEulerDegrees(transform.rotation);
    const glm::dvec3& shear = transform.shear;
    glm::dmat3 axes =
        glm::mat3_cast(pose.orientation) * glm::dmat3(1, 0, 0, shear.x, 1, 0, shear.y, shear.z, 1);
    for (int axis = 0; axis < 3; ++axis) {
        axes[axis] *= transform.scale[axis];
        pose.mirror[axis] = transform.scale[axis] < 0 ? -1 : 1;
    }
    pose.matrix = about(transform.pivot, axes);
    pose.matrix[3] += glm::dvec4(transform.position, 0);
    return pose;
}

Pose composed(const Pose& outer, const Pose& inner) {
    return {outer.matrix * inner.matrix, outer.orientation * inner.orientation,
            outer.mirror * inner.mirror};
}

/// Whether the root transform of an instance places the object, if it has no parent.
bool followsRoot(const Document& document, const Object& object) {
    return document.inputs() && !object.kind().isFlat;
}

/// Converts a local pose to world space, through the object's parent or path.
Pose carried(const Pose& local, const Document& document, const Object& object, Ticks time) {
    if (object.identity.parent.empty() && object.transform.follow.empty() &&
        object.transform.parentOffset == ParentOffset() && !document.inputs())
        return local;
    return composed(parentPose(document, object, time), local);
}

double separation(const glm::dmat4& a, const glm::dmat4& b) {
    double sum = 0;
    for (int column = 0; column < 4; ++column)
        sum += glm::distance(a[column], b[column]);
    return sum;
}

} // namespace

glm::dvec3 Pose::scale() const {
    return mirror *
           glm::dvec3(glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2]));
}

Ticks cuedTime(const Document& document, const Object& object, Ticks time) {
    const Transform& stored = object.transform;
    return stored.cuedBy.empty() ? time : timeSinceCue(document, stored.cuedBy, stored.cue, time);
}

Pose worldPose(const Document& document, const Object& object, Ticks time) {
    Pose pose = rigidPose(document, object, time);
    for (const Object* up = &object; up;
         up = up->transform.follow.empty() && !document.isLifted(*up) ? document.parentOf(*up)
                                                                      : nullptr) {
        if (up->transform.squash != 0 || (!up->isPlainlyKeyed() && up->isKeyed(&Transform::squash)))
            pose.matrix = squashAndStretch(document, *up, time) * pose.matrix;
    }
    return pose;
}

Pose rigidPose(const Document& document, const Object& object, Ticks time) {
    const Pose anchor = anchorPose(document, object, time);
    const Performance* performance = performanceOf(document, object.id);
    return performance ? performance->shiftAt(time).appliedTo(anchor) : anchor;
}

Pose anchorPose(const Document& document, const Object& object, Ticks time) {
    const Ticks cued = cuedTime(document, object, time);
    if (object.isPlainlyKeyed() && object.transform.attachments.empty() &&
        object.transform.lookAt.empty())
        return carried(localPose(object.plainLocalAt(cued)), document, object, time);

    const Transform transform = object.transformAt(cued);
    Pose pose = carried(localPose(transform), document, object, time);
    for (const Attachment& attachment : transform.attachments)
        pose = drawnTo(attachment, pose, document, time);
    const Object* target = document.follow(transform.lookAt);
    return target ? aimedAt(worldPivot(document, *target, time), pose, transform) : pose;
}

Pose parentPose(const Document& document, const Object& object, Ticks time) {
    if (!object.transform.follow.empty())
        return placeOnPath(document, object, time);
    const Object* parent = document.parentOf(object);
    Pose pose;
    if (parent)
        pose = document.isLifted(object) ? liftedPose(document, *parent, time)
                                         : rigidPose(document, *parent, time);
    else if (followsRoot(document, object))
        pose = document.inputs()->root.shiftAt(time).appliedTo(pose);

    const ParentOffset& offset = object.transform.parentOffset;
    if (offset == ParentOffset())
        return pose;
    return composed(pose, localPose({.position = offset.position,
                                     .rotation = offset.rotation,
                                     .scale = offset.scale,
                                     .shear = offset.shear}));
}

glm::dvec3 worldPivot(const Document& document, const Object& object, Ticks time) {
    return transformPoint(rigidPose(document, object, time).matrix,
                          object.transformAt(cuedTime(document, object, time)).pivot);
}

bool moves(const Document& document, const Object& object) {
    return simulatesPose(object) || anchorMoves(document, object);
}

bool anchorMoves(const Document& document, const Object& object) {
    const Object* path = document.follow(object.transform.follow);
    const std::array inputs{path ? path : document.parentOf(object),
                            document.follow(object.transform.lookAt)};
    return followsRoot(document, object) || object.isKeyed(Part::Transform) ||
           !object.transform.attachments.empty() || document.isLifted(object) ||
           (path && path->isKeyed(Part::Settings)) ||
           std::any_of(inputs.begin(), inputs.end(),
                       [&](const Object* input) { return input && moves(document, *input); });
}

glm::dvec3 worldVelocity(const Document& document, const Object& object, const glm::dvec3& point,
                         Ticks time) {
    const auto at = [&](Ticks when) {
        return transformPoint(rigidPose(document, object, when).matrix, point);
    };
    const glm::dvec3 now = at(time);
    const glm::dvec3 before = (now - at(time - instant)) / toSeconds(instant);
    const glm::dvec3 after = (at(time + instant) - now) / toSeconds(instant);

    const double slower = std::min(glm::length(before), glm::length(after));
    if (glm::distance(before, after) <= slower / 10)
        return (before + after) / 2.0;

    // Where the velocity is discontinuous, use the motion that follows, unless it is a teleport.
    if (!jumpsWithin(document, object, {time, time + instant}))
        return after;
    return jumpsWithin(document, object, {time - instant, time}) ? glm::dvec3(0) : before;
}

bool jumpsWithin(const Document& document, const Object& object, Interval interval) {
    glm::dmat4 first = rigidPose(document, object, interval.begin).matrix;
    glm::dmat4 last = rigidPose(document, object, interval.end).matrix;
    const double whole = separation(first, last);

    // Bisect towards the faster half. Continuous motion shrinks with the interval; a teleport does
    // not.
    while (interval.length() > 1 && separation(first, last) > whole / 2) {
        const glm::dmat4 middle = rigidPose(document, object, interval.middle()).matrix;
        if (separation(first, middle) > separation(middle, last)) {
            interval.end = interval.middle();
            last = middle;
        } else {
            interval.begin = interval.middle();
            first = middle;
        }
    }
    return separation(first, last) > whole / 2;
}

bool isShown(const Document& document, const Object& object, Ticks time) {
    const Object* parent = document.parentOf(object);
    return object.visibleAt(time) &&
           (!parent || document.isLifted(object) || isShown(document, *parent, time));
}

} // namespace ember
