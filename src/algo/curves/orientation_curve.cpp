#include "algo/curves/orientation_curve.h"

#include "algo/curves/tangents.h"

namespace ember {

OrientationCurve::OrientationCurve(std::span<const Key> keys, Ends ends)
    : keys_(keys.begin(), keys.end()), ends_(ends) {
    // Normalise each key into the previous key's hemisphere, so that components do not jump.
    std::vector<Secant<glm::dvec3>> secants;
    for (std::size_t i = 0; i < keys_.size(); ++i) {
        keys_[i].value = toComponents(glm::normalize(at(i)));
        if (i == 0)
            continue;
        if (glm::dot(at(i), at(i - 1)) < 0)
            keys_[i].value *= -1;
        const double seconds = toSeconds(keys_[i].time - keys_[i - 1].time);
        secants.push_back({seconds, toRotationVector(at(i) * glm::conjugate(at(i - 1))) / seconds});
    }
    if (secants.empty())
        return;

    const bool offsets = ends.before == End::LoopOffset || ends.after == End::LoopOffset;
    const glm::dquat cycle = at(secants.size()) * glm::conjugate(at(0));
    const bool closed = glm::length(toRotationVector(cycle)) < 1e-6;
    const auto velocity = [&](std::size_t index, std::size_t segment) {
        const Interpolation interpolation = keys_[segment].interpolation;
        if (!interpolation.usesTangents())
            return interpolation.method == Method::Step ? glm::dvec3(0) : secants[segment].slope;

        const Tangent tangent = tangentFor(keys_[index], interpolation.method);
        if (!ends.joinsSeam() || !(offsets || closed) || (index > 0 && index < secants.size()))
            return automaticSlope(secants, index, tangent, ends, false);

        // Each cycle is rotated by `cycle`, and so are the velocities across the seam.
        const std::vector<Secant<glm::dvec3>> seam{
            {secants.back().seconds, glm::conjugate(cycle) * secants.back().slope}, secants[0]};
        const glm::dvec3 atFirst = automaticSlope(seam, 1, tangent, ends, false);
        return index == 0 ? atFirst : cycle * atFirst;
    };

    for (std::size_t i = 0; i < secants.size(); ++i) {
        Segment segment;
        segment.leave = velocity(i, i) * (secants[i].seconds / 3);
        segment.arrive = velocity(i + 1, i) * (secants[i].seconds / 3);
        segment.cross = toRotationVector(fromRotationVector(-segment.arrive) * at(i + 1) *
                                         glm::conjugate(fromRotationVector(segment.leave) * at(i)));
        segments_.push_back(segment);
    }
    velocityBefore_ = velocity(0, 0);
    if (keys_.back().interpolation.method != Method::Step)
        velocityAfter_ = velocity(secants.size(), secants.size() - 1);
}

glm::dquat OrientationCurve::valueAt(Ticks time) const {
    const WrappedTime wrapped = wrap(time, {keys_.front().time, keys_.back().time}, ends_);
    const glm::dquat value = valueWithin(wrapped.time);
    if (wrapped.cycle != 0) {
        // A full revolution negates a quaternion; keep that sign so that components do not jump.
        const glm::dquat cycle = at(keys_.size() - 1) * glm::conjugate(at(0));
        const double sign = cycle.w < 0 && wrapped.cycle % 2 != 0 ? -1 : 1;
        return sign * fromRotationVector(toRotationVector(cycle) * wrapped.offsets) * value;
    }
    const glm::dvec3& velocity = wrapped.beyond > 0 ? velocityAfter_ : velocityBefore_;
    return fromRotationVector(velocity * wrapped.beyond) * value;
}

glm::dquat OrientationCurve::valueWithin(Ticks time) const {
    const std::size_t index = keyIndexAt(keys_, time);
    const Key& from = keys_[index];
    if (time == from.time)
        return at(index);

    const double u = toSeconds(time - from.time) / toSeconds(keys_[index + 1].time - from.time);
    if (!from.interpolation.usesTangents())
        return slerp(at(index), at(index + 1), ease(from.interpolation, from.easing, u));

    const Segment& segment = segments_[index];
    const double rest = 1 - u;
    return fromRotationVector(segment.arrive * (u * u * u)) *
           fromRotationVector(segment.cross * (u * u * (3 - 2 * u))) *
           fromRotationVector(segment.leave * (1 - rest * rest * rest)) * at(index);
}

} // namespace ember
