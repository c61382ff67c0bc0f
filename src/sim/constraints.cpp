#include "sim/constraints.h"

#include "core/memoize.h"
#include "core/portable_math.h"
#include "sim/capabilities.h"

namespace ember::sim {
namespace {

constexpr double earthGravity = 9.81;

/// Banking samples the turn this long before and after, which smooths jumps in curvature.
constexpr double bankSeconds = 0.2;

/// Squash compares the motion over this long before and after.
constexpr Ticks squashWindow = ticksPerSecond / 24;
constexpr double maxSquashStretch = 3;

/// Building a spline's arc-length table is slow, and the same few splines are nearly always needed.
std::shared_ptr<const curves::Spline> memoizedSpline(const curves::SplineShape& shape) {
    constexpr std::size_t capacity = 64;
    return memoize<curves::Spline, capacity>(shape, [&] { return curves::Spline(shape); });
}

/// The path with its object's scale and shear applied, so that lengths along it are in metres.
curves::SplineShape scaledPathShape(const model::Object& path, const Pose& pose, Ticks time) {
    // Rounding keeps the shape equal, and so cached, while the path only moves and rotates.
    glm::dmat3 stretch = glm::mat3_cast(glm::conjugate(pose.orientation)) * glm::dmat3(pose.matrix);
    for (int column = 0; column < 3; ++column)
        stretch[column] = glm::round(stretch[column] * 1e9) / 1e9;

    curves::SplineShape shape = splineOf(path, time);
    for (curves::SplinePoint& point : shape.points)
        point = {stretch * point.position, stretch * point.in, stretch * point.out};
    return shape;
}

/// In fractions of the path per second. The slower side is used, so that a teleport is not speed.
double progressRate(const model::Document& document, const model::Object& object, Ticks time) {
    constexpr Ticks span = ticksPerSecond / 1000;
    const auto at = [&](Ticks when) {
        return object.transformAt(transformKeyTime(document, object, when)).followProgress;
    };
    return std::min(std::abs(at(time) - at(time - span)), std::abs(at(time + span) - at(time))) /
           toSeconds(span);
}

/// The roll of a coordinated turn, in which gravity and the centrifugal force sum to local down.
double bankRadians(const WorldPath& worldPath, double distance, double speed) {
    const double halfWindow = speed * bankSeconds;
    const glm::dvec3 tangentChange = worldPath.at(distance + halfWindow).tangent() -
                                     worldPath.at(distance - halfWindow).tangent();
    const double lateralAcceleration =
        speed * glm::dot(tangentChange, worldPath.at(distance).frame * glm::dvec3(1, 0, 0)) /
        (2 * bankSeconds);
    return -portable::atan2(lateralAcceleration, earthGravity);
}

/// Scales by `factor` along `vector`, and inversely across it to preserve volume.
glm::dmat3 stretchAlong(const glm::dvec3& vector, double factor) {
    const glm::dvec3 axis = geometry::normalizeOr(vector, {0, 1, 0});
    const double crossScale = 1 / std::sqrt(factor);
    return glm::dmat3(crossScale) + glm::outerProduct(axis, axis) * (factor - crossScale);
}

} // namespace

WorldPath::WorldPath(const model::Document& document, const model::Object& path, Ticks time)
    : pose_(rigidPose(document, path, time)),
      spline_(memoizedSpline(scaledPathShape(path, pose_, time))) {}

curves::Spline::Sample WorldPath::at(double distance) const {
    const curves::Spline::Sample sample = spline_->at(distance);
    return {pose_.position() + pose_.orientation * sample.position,
            pose_.orientation * sample.frame};
}

Pose followPathPose(const model::Document& document, const model::Object& object, Ticks time) {
    const model::Transform transform = object.transformAt(transformKeyTime(document, object, time));
    const WorldPath worldPath(document, document.at(transform.followPath), time);
    const double distance = transform.followProgress * worldPath.length();
    const curves::Spline::Sample sample = worldPath.at(distance);

    Pose pose;
    if (transform.followOrient)
        pose.orientation = sample.frame;
    if (transform.followOrient && transform.followBank != 0) {
        const double roll = bankRadians(worldPath, distance,
                                        progressRate(document, object, time) * worldPath.length());
        pose.orientation *= geometry::fromRotationVector({0, 0, roll * transform.followBank});
    }
    pose.matrix = glm::mat4_cast(pose.orientation);
    pose.matrix[3] = glm::dvec4(sample.position, 1);
    return pose;
}

Pose applyLookAt(const glm::dvec3& target, const Pose& pose, const model::Transform& transform) {
    const glm::dvec3 pivot = geometry::transformPoint(pose.matrix, transform.pivot);
    const glm::dvec3 forward = geometry::normalizeOr(target - pivot, glm::dvec3(0));
    if (forward == glm::dvec3(0))
        return pose;

    const glm::dquat aimed = geometry::slerp(
        pose.orientation, curves::lookRotation(forward, {0, 1, 0}), transform.lookAtWeight);
    return {geometry::transformAboutPivot(
                pivot, glm::mat3_cast(aimed * glm::conjugate(pose.orientation))) *
                pose.matrix,
            aimed, pose.scaleSigns};
}

glm::dmat4 jointWorldMatrix(const model::Document& document, const model::Object& holder,
                            const std::string& joint, Ticks time) {
    const glm::dmat4 origin = rigidPose(document, holder, time).matrix;
    const SimulatedPose* simulatedPose = simulatedPoseOf(document, holder.id);
    return simulatedPose ? origin * simulatedPose->jointAt(joint, time) : origin;
}

Pose applyAttachment(const model::Attachment& attachment, const Pose& pose,
                     const model::Document& document, Ticks time) {
    constexpr double blendInSeconds = 0.2;
    double weight = attachment.weight;
    if (!attachment.startEvent.empty())
        weight *= glm::smoothstep(
            0.0, blendInSeconds,
            toSeconds(timeSinceEvent(document, attachment.holder, attachment.startEvent, time)));
    const model::Object* holder = document.findReferenced(attachment.holder);
    if (!holder || weight == 0)
        return pose;

    const rigs::JointPose holderPose =
        rigs::JointPose::fromMatrix(jointWorldMatrix(document, *holder, attachment.joint, time));
    const glm::dvec3 position = glm::mix(
        pose.position(), holderPose.translation + holderPose.rotation * attachment.offset, weight);
    const glm::dquat orientation = geometry::slerp(
        pose.orientation, holderPose.rotation * geometry::fromEulerDegrees(attachment.rotation),
        weight);
    return PoseDelta{position - pose.position(), orientation * glm::conjugate(pose.orientation)}
        .appliedTo(pose);
}

glm::dmat4 squashAndStretch(const model::Document& document, const model::Object& object,
                            Ticks time) {
    const auto velocityOver = [&](Interval interval) {
        const glm::dvec3 displacement = worldPivot(document, object, interval.end) -
                                        worldPivot(document, object, interval.begin);
        return teleportsWithin(document, object, interval) ? glm::dvec3(0)
                                                           : displacement / toSeconds(squashWindow);
    };
    const glm::dvec3 before = velocityOver({time - squashWindow, time});
    const glm::dvec3 after = velocityOver({time, time + squashWindow});

    const double amount = object.transformAt(transformKeyTime(document, object, time)).squash;
    const auto factor = [&](const glm::dvec3& velocity) {
        return std::min(1 + amount * glm::length(velocity) / 2, maxSquashStretch);
    };
    return geometry::transformAboutPivot(
        worldPivot(document, object, time),
        stretchAlong(after + before, factor(after + before)) *
            stretchAlong(after - before, 1 / factor(after - before)));
}

} // namespace ember::sim
