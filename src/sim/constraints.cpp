#include "sim/constraints.h"

#include "core/memo.h"
#include "core/portable_math.h"
#include "sim/capabilities.h"

namespace ember {
namespace {

constexpr double earthGravity = 9.81;

/// Banking samples the turn this long before and after, which smooths jumps in curvature.
constexpr double bankSeconds = 0.2;

/// Squash compares the motion over this long before and after.
constexpr Ticks squashWindow = ticksPerSecond / 24;
constexpr double mostStretch = 3;

/// Building a spline's arc-length table is slow, and the same few splines are nearly always needed.
std::shared_ptr<const Spline> measured(const SplineShape& shape) {
    constexpr std::size_t mostKept = 64;
    return remembered<Spline, mostKept>(shape, [&] { return Spline(shape); });
}

/// The path with its object's scale and shear applied, so that lengths along it are in metres.
SplineShape stretchedRoute(const Object& path, const Pose& pose, Ticks time) {
    // Rounding keeps the shape equal, and so cached, while the path only moves and rotates.
    glm::dmat3 stretch = glm::mat3_cast(glm::conjugate(pose.orientation)) * glm::dmat3(pose.matrix);
    for (int column = 0; column < 3; ++column)
        stretch[column] = glm::round(stretch[column] * 1e9) / 1e9;

    SplineShape shape = splineOf(path, time);
    for (SplinePoint& point : shape.points)
        point = {stretch * point.position, stretch * point.in, stretch * point.out};
    return shape;
}

/// In fractions of the path per second. The slower side is used, so that a teleport is not speed.
double progressRate(const Document& document, const Object& object, Ticks time) {
    constexpr Ticks span = ticksPerSecond / 1000;
    const auto at = [&](Ticks when) {
        return object.transformAt(cuedTime(document, object, when)).followProgress;
    };
    return std::min(std::abs(at(time) - at(time - span)), std::abs(at(time + span) - at(time))) /
           toSeconds(span);
}

/// The roll of a coordinated turn, in which gravity and the centrifugal force sum to local down.
double bankRadians(const Route& route, double distance, double speed) {
    const double reach = speed * bankSeconds;
    const glm::dvec3 turn =
        route.at(distance + reach).tangent() - route.at(distance - reach).tangent();
    const double rightwards =
        speed * glm::dot(turn, route.at(distance).frame * glm::dvec3(1, 0, 0)) / (2 * bankSeconds);
    return -portable::atan2(rightwards, earthGravity);
}

/// Scales by `factor` along `vector`, and inversely across it to preserve volume.
glm::dmat3 stretchAlong(const glm::dvec3& vector, double factor) {
    const glm::dvec3 axis = directionOf(vector, {0, 1, 0});
    const double across = 1 / std::sqrt(factor);
    return glm::dmat3(across) + glm::outerProduct(axis, axis) * (factor - across);
}

} // namespace

Route::Route(const Document& document, const Object& path, Ticks time)
    : pose_(rigidPose(document, path, time)), spline_(measured(stretchedRoute(path, pose_, time))) {
}

Spline::Place Route::at(double distance) const {
    const Spline::Place place = spline_->at(distance);
    return {pose_.position() + pose_.orientation * place.position, pose_.orientation * place.frame};
}

Pose placeOnPath(const Document& document, const Object& object, Ticks time) {
    const Transform transform = object.transformAt(cuedTime(document, object, time));
    const Route route(document, document.at(transform.follow), time);
    const double distance = transform.followProgress * route.length();
    const Spline::Place place = route.at(distance);

    Pose pose;
    if (transform.followOrient)
        pose.orientation = place.frame;
    if (transform.followOrient && transform.followBank != 0) {
        const double roll =
            bankRadians(route, distance, progressRate(document, object, time) * route.length());
        pose.orientation *= fromRotationVector({0, 0, roll * transform.followBank});
    }
    pose.matrix = glm::mat4_cast(pose.orientation);
    pose.matrix[3] = glm::dvec4(place.position, 1);
    return pose;
}

Pose aimedAt(const glm::dvec3& target, const Pose& pose, const Transform& transform) {
    const glm::dvec3 pivot = transformPoint(pose.matrix, transform.pivot);
    const glm::dvec3 ahead = directionOf(target - pivot, glm::dvec3(0));
    if (ahead == glm::dvec3(0))
        return pose;

    const glm::dquat aimed =
        slerp(pose.orientation, facing(ahead, {0, 1, 0}), transform.lookAtWeight);
    return {about(pivot, glm::mat3_cast(aimed * glm::conjugate(pose.orientation))) * pose.matrix,
            aimed, pose.mirror};
}

glm::dmat4 placeOn(const Document& document, const Object& holder, const std::string& joint,
                   Ticks time) {
    const glm::dmat4 origin = rigidPose(document, holder, time).matrix;
    const Performance* performance = performanceOf(document, holder.id);
    return performance ? origin * performance->jointAt(joint, time) : origin;
}

Pose drawnTo(const Attachment& attachment, const Pose& pose, const Document& document, Ticks time) {
    constexpr double graspSeconds = 0.2;
    double weight = attachment.weight;
    if (!attachment.cue.empty())
        weight *=
            glm::smoothstep(0.0, graspSeconds,
                            toSeconds(timeSinceCue(document, attachment.to, attachment.cue, time)));
    const Object* holder = document.follow(attachment.to);
    if (!holder || weight == 0)
        return pose;

    const JointPose hold = JointPose::nearest(placeOn(document, *holder, attachment.joint, time));
    const glm::dvec3 position =
        glm::mix(pose.position(), hold.translation + hold.rotation * attachment.offset, weight);
    const glm::dquat orientation =
        slerp(pose.orientation, hold.rotation * fromEulerDegrees(attachment.rotation), weight);
    return Shift{position - pose.position(), orientation * glm::conjugate(pose.orientation)}
        .appliedTo(pose);
}

glm::dmat4 squashAndStretch(const Document& document, const Object& object, Ticks time) {
    const auto velocityOver = [&](Interval interval) {
        const glm::dvec3 shift = worldPivot(document, object, interval.end) -
                                 worldPivot(document, object, interval.begin);
        return jumpsWithin(document, object, interval) ? glm::dvec3(0)
                                                       : shift / toSeconds(squashWindow);
    };
    const glm::dvec3 before = velocityOver({time - squashWindow, time});
    const glm::dvec3 after = velocityOver({time, time + squashWindow});

    const double amount = object.transformAt(cuedTime(document, object, time)).squash;
    const auto factor = [&](const glm::dvec3& velocity) {
        return std::min(1 + amount * glm::length(velocity) / 2, mostStretch);
    };
    return about(worldPivot(document, object, time),
                 stretchAlong(after + before, factor(after + before)) *
                     stretchAlong(after - before, 1 / factor(after - before)));
}

} // namespace ember
