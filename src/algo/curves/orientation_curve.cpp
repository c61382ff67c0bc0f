#include "algo/curves/orientation_curve.h"

#include "algo/curves/tangents.h"

namespace ember::curves {
namespace {

/// Normalises each key into the previous key's hemisphere, so that components do not jump.
std::vector<Key> inOneHemisphere(std::vector<Key> keys) {
    for (std::size_t i = 0; i < keys.size(); ++i) {
        keys[i].value =
            geometry::toComponents(glm::normalize(geometry::fromComponents(keys[i].value)));
        if (i > 0 && glm::dot(keys[i].value, keys[i - 1].value) < 0)
            keys[i].value *= -1;
    }
    return keys;
}

} // namespace

OrientationCurve::OrientationCurve(std::span<const Key> keys, Extrapolation extrapolation)
    : keys_(inOneHemisphere({keys.begin(), keys.end()})), extrapolation_(extrapolation) {
    std::vector<Secant<glm::dvec3>> secants;
    for (std::size_t i = 1; i < keys_.size(); ++i) {
        const double seconds = toSeconds(keys_[i].time - keys_[i - 1].time);
        secants.push_back({seconds, geometry::toRotationVector(keyRotation(i) *
                                                               glm::conjugate(keyRotation(i - 1))) /
                                        seconds});
    }
    if (secants.empty())
        return;

    const bool hasLoopOffset = extrapolation.before == ExtrapolationMode::LoopOffset ||
                               extrapolation.after == ExtrapolationMode::LoopOffset;
    const glm::dquat cycle = keyRotation(secants.size()) * glm::conjugate(keyRotation(0));
    const bool closed = glm::length(geometry::toRotationVector(cycle)) < 1e-6;
    const auto velocity = [&](std::size_t index, std::size_t segment) {
        const Interpolation interpolation = keys_[segment].interpolation;
        if (!interpolation.usesTangents())
            return interpolation.method == InterpolationMethod::Step ? glm::dvec3(0)
                                                                     : secants[segment].slope;

        const TangentMode tangent = tangentModeFor(keys_[index], interpolation.method);
        if (!extrapolation.isCyclic() || !(hasLoopOffset || closed) ||
            (index > 0 && index < secants.size()))
            return automaticSlope(secants, index, tangent, extrapolation, false);

        // Each cycle is rotated by `cycle`, and so are the velocities across the seam.
        const std::vector<Secant<glm::dvec3>> seam{
            {secants.back().seconds, glm::conjugate(cycle) * secants.back().slope}, secants[0]};
        const glm::dvec3 atFirst = automaticSlope(seam, 1, tangent, extrapolation, false);
        return index == 0 ? atFirst : cycle * atFirst;
    };

    for (std::size_t i = 0; i < secants.size(); ++i) {
        Segment segment;
        segment.startTangent = velocity(i, i) * (secants[i].seconds / 3);
        segment.endTangent = velocity(i + 1, i) * (secants[i].seconds / 3);
        segment.middle = geometry::toRotationVector(
            geometry::fromRotationVector(-segment.endTangent) * keyRotation(i + 1) *
            glm::conjugate(geometry::fromRotationVector(segment.startTangent) * keyRotation(i)));
        segments_.push_back(segment);
    }
    velocityBefore_ = velocity(0, 0);
    if (keys_.back().interpolation.method != InterpolationMethod::Step)
        velocityAfter_ = velocity(secants.size(), secants.size() - 1);
}

glm::dquat OrientationCurve::valueAt(Ticks time) const {
    const WrappedTime wrapped =
        wrapTime(time, {keys_.front().time, keys_.back().time}, extrapolation_);
    const glm::dquat value = interpolateAt(wrapped.time);
    if (wrapped.cycle != 0) {
        // A full revolution negates a quaternion; keep that sign so that components do not jump.
        const glm::dquat cycle = keyRotation(keys_.size() - 1) * glm::conjugate(keyRotation(0));
        const double sign = cycle.w < 0 && wrapped.cycle % 2 != 0 ? -1 : 1;
        return sign *
               geometry::fromRotationVector(geometry::toRotationVector(cycle) *
                                            wrapped.offsetCycles) *
               value;
    }
    const glm::dvec3& velocity = wrapped.extrapolatedSeconds > 0 ? velocityAfter_ : velocityBefore_;
    return geometry::fromRotationVector(velocity * wrapped.extrapolatedSeconds) * value;
}

glm::dquat OrientationCurve::interpolateAt(Ticks time) const {
    const std::size_t index = keys_.indexAt(time);
    const Key from = keys_[index];
    if (time == from.time)
        return keyRotation(index);

    const double u = toSeconds(time - from.time) / toSeconds(keys_[index + 1].time - from.time);
    if (!from.interpolation.usesTangents())
        return geometry::slerp(keyRotation(index), keyRotation(index + 1),
                               ease(from.interpolation, from.easing, u));

    const Segment& segment = segments_[index];
    const double rest = 1 - u;
    return geometry::fromRotationVector(segment.endTangent * (u * u * u)) *
           geometry::fromRotationVector(segment.middle * (u * u * (3 - 2 * u))) *
           geometry::fromRotationVector(segment.startTangent * (1 - rest * rest * rest)) *
           keyRotation(index);
}

} // namespace ember::curves
