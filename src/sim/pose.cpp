#include "sim/pose.h"

#include "algo/geometry.h"

namespace ember {
namespace {

Pose localPose(const Transform& transform) {
    Pose pose;
    pose.orientation = glm::normalize(transform.orientation) * fromEulerDegrees(transform.rotation);
    pose.matrix = glm::mat4_cast(pose.orientation);
    for (int axis = 0; axis < 3; ++axis) {
        pose.matrix[axis] *= transform.scale[axis];
        pose.mirror[axis] = transform.scale[axis] < 0 ? -1 : 1;
    }
    pose.matrix[3] = glm::dvec4(transform.position, 1);
    return pose;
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

Pose worldPose(const Document& document, const Object& object, Ticks time) {
    const Pose parent = parentPose(document, object, time);
    const Pose local = localPose(object.transformAt(time));
    return {parent.matrix * local.matrix, parent.orientation * local.orientation,
            parent.mirror * local.mirror};
}

Pose parentPose(const Document& document, const Object& object, Ticks time) {
    const Object* parent = document.parentOf(object);
    return parent ? worldPose(document, *parent, time) : Pose{};
}

bool moves(const Document& document, const Object& object) {
    const Object* parent = document.parentOf(object);
    return object.isKeyed(Part::Transform) || (parent && moves(document, *parent));
}

glm::dvec3 worldVelocity(const Document& document, const Object& object, const glm::dvec3& point,
                         Ticks time) {
    const auto at = [&](Ticks when) {
        return transformPoint(worldPose(document, object, when).matrix, point);
    };
    const glm::dvec3 now = at(time);
    const glm::dvec3 before = (now - at(time - poseLookAhead)) / toSeconds(poseLookAhead);
    const glm::dvec3 after = (at(time + poseLookAhead) - now) / toSeconds(poseLookAhead);

    const double slower = std::min(glm::length(before), glm::length(after));
    if (glm::distance(before, after) <= slower / 10)
        return (before + after) / 2.0;

    // At a corner, the motion that begins counts, unless it is a jump.
    if (!jumpsWithin(document, object, {time, time + poseLookAhead}))
        return after;
    return jumpsWithin(document, object, {time - poseLookAhead, time}) ? glm::dvec3(0) : before;
}

bool jumpsWithin(const Document& document, const Object& object, Interval interval) {
    glm::dmat4 first = worldPose(document, object, interval.begin).matrix;
    glm::dmat4 last = worldPose(document, object, interval.end).matrix;
    const double whole = separation(first, last);

    // Close in on the faster half. Motion shrinks with the interval, and a jump does not.
    while (interval.length() > 1 && separation(first, last) > whole / 2) {
        const glm::dmat4 middle = worldPose(document, object, interval.middle()).matrix;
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
    return object.visibleAt(time) && (!parent || isShown(document, *parent, time));
}

} // namespace ember
