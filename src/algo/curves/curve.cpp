#include "algo/curves/curve.h"

#include "algo/curves/tangents.h"

#include <algorithm>

namespace ember::curves {
namespace {

/// A cubic Bézier that starts at zero.
struct Cubic {
    double first;
    double second;
    double last;

    double at(double u) const {
        const double rest = 1 - u;
        return 3 * rest * u * (rest * first + u * second) + u * u * u * last;
    }

    double slopeAt(double u) const {
        const double rest = 1 - u;
        return 3 *
               (rest * rest * first + 2 * rest * u * (second - first) + u * u * (last - second));
    }
};

/// The parameter at which a cubic that rises from 0 to 1 reaches `target`, by bracketed Newton
/// iteration.
double parameterAt(const Cubic& cubic, double target) {
    double low = 0;
    double high = 1;
    double u = target;
    for (int iteration = 0; iteration < 60; ++iteration) {
        const double error = cubic.at(u) - target;
        if (std::abs(error) < 1e-13)
            break;
        (error < 0 ? low : high) = u;
        const double slope = cubic.slopeAt(u);
        const double guess = slope > 0 ? u - error / slope : low;
        u = guess > low && guess < high ? guess : (low + high) / 2;
    }
    return u;
}

/// Keeps a handle on its own side (`side` is ±1) and inside its segment. With both handles clamped,
/// a Bézier cannot run backwards in time.
TangentHandle clampHandle(TangentHandle handle, double side, double seconds) {
    const double extent = handle.x * side;
    if (extent < 0)
        return {0, handle.y};
    return extent > seconds ? handle * (seconds / extent) : handle;
}

} // namespace

Curve::Curve(KeyList keys, Extrapolation extrapolation)
    : keys_(std::move(keys)),
      tangents_(std::make_shared<const Tangents>(compile(keys_, extrapolation))),
      slopes_(tangents_->slopes.empty() ? nullptr : tangents_->slopes.data()),
      span_{keys_.front().time, keys_.back().time},
      keysPerTick_(static_cast<double>(keys_.size() - 1) /
                   static_cast<double>(std::max<Ticks>(span_.length(), 1))),
      extrapolation_(extrapolation) {
    for (const Key& key : keys_) {
        usesOnlyTangents_ = usesOnlyTangents_ && key.interpolation.usesTangents();
        hasManualHandles_ = hasManualHandles_ || key.in || key.out;
    }
}

Curve::Tangents Curve::compile(const KeyList& keys, Extrapolation extrapolation) {
    std::vector<Secant<double>> secants;
    const std::span<const KeyList::Point> points = keys.points();
    for (std::size_t i = 1; i < points.size(); ++i) {
        const double seconds = toSeconds(points[i].time - points[i - 1].time);
        secants.push_back({seconds, (points[i].value - points[i - 1].value) / seconds});
    }
    if (secants.empty())
        return {{}, {Handles()}};

    const bool hasLoopOffset = extrapolation.before == ExtrapolationMode::LoopOffset ||
                               extrapolation.after == ExtrapolationMode::LoopOffset;
    const bool closed = std::abs(keys.front().value.x - keys.back().value.x) < 1e-9;

    // Returns the handle, and its slope if it is automatic.
    const auto tangent = [&](std::size_t index,
                             double side) -> std::pair<TangentHandle, std::optional<double>> {
        const Key key = keys[index];
        const bool outer = side < 0 ? index == 0 : index == secants.size();
        const std::size_t segment = (side < 0) != outer ? index - 1 : index;
        const double seconds = secants[segment].seconds;
        const InterpolationMethod method = keys[segment].interpolation.method;

        const std::optional<TangentHandle>& given = side < 0 ? key.in : key.out;
        if (given && method != InterpolationMethod::CatmullRom)
            return {clampHandle(*given, side, outer ? maxSceneSeconds : seconds), std::nullopt};

        const double slope =
            key.handleType == HandleType::Vector
                ? secants[segment].slope
                : automaticSlope(secants, index, tangentModeFor(key, method), extrapolation,
                                 extrapolation.isCyclic() && (hasLoopOffset || closed));
        return {TangentHandle(1, slope) * (side * seconds / 3), slope};
    };

    std::vector<Handles> handles(keys.size());
    std::vector<double> slopes(keys.size());
    bool needsHandles = false;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const auto [in, inSlope] = tangent(i, -1);
        const auto [out, outSlope] = tangent(i, 1);
        handles[i] = {in, out};
        slopes[i] = outSlope.value_or(0);
        needsHandles = needsHandles || !inSlope || inSlope != outSlope;
    }
    return needsHandles ? Tangents{{}, std::move(handles)} : Tangents{std::move(slopes), {}};
}

Curve::Handles Curve::handles(std::size_t index) const {
    if (!slopes_)
        return tangents_->handles[index];
    const TangentHandle direction(1, slopes_[index]);
    return {direction * -handleSecondsIn(std::max<std::size_t>(index, 1) - 1),
            direction * handleSecondsIn(std::min(index, keys_.size() - 2))};
}

double Curve::handleSecondsIn(std::size_t segment) const {
    return toSeconds(keys_.points()[segment + 1].time - keys_.points()[segment].time) / 3;
}

double Curve::valueAt(Ticks time) const {
    if (time >= span_.begin && time <= span_.end)
        return interpolateAt(time);

    const WrappedTime wrapped = wrapTime(time, span_, extrapolation_);
    double value = interpolateAt(wrapped.time);
    if (wrapped.offsetCycles != 0)
        value +=
            wrapped.offsetCycles * (keys_.points().back().value - keys_.points().front().value);
    if (wrapped.extrapolatedSeconds != 0)
        value += wrapped.extrapolatedSeconds * extrapolationSlope(wrapped.extrapolatedSeconds > 0);
    return value;
}

void Curve::prefetch(Ticks time) const {
    const std::size_t index =
        std::min(guessIndexAt(std::clamp(time, span_.begin, span_.end)), keys_.size() - 1);
    __builtin_prefetch(&keys_.points()[index]);
    __builtin_prefetch(&keys_.points()[std::min(index + 1, keys_.size() - 1)]);
    if (slopes_)
        __builtin_prefetch(&slopes_[index]);
}

/// Assumes evenly spaced keys, which is common in long curves such as baked animation.
std::size_t Curve::guessIndexAt(Ticks time) const {
    return static_cast<std::size_t>((static_cast<double>(time - span_.begin) + 0.5) * keysPerTick_);
}

std::size_t Curve::indexAt(Ticks time) const {
    const std::size_t guess = guessIndexAt(time);
    const std::span<const KeyList::Point> points = keys_.points();
    return guess + 1 < points.size() && points[guess].time <= time && time < points[guess + 1].time
               ? guess
               : keys_.indexAt(time);
}

double Curve::interpolateAt(Ticks time) const {
    const std::size_t index = indexAt(time);
    const KeyList::Point& from = keys_.points()[index];
    if (time == from.time)
        return from.value;

    const KeyList::Point& to = keys_.points()[index + 1];
    const double change = to.value - from.value;
    const double perTick = 1 / static_cast<double>(to.time - from.time);
    const double fraction = static_cast<double>(time - from.time) * perTick;
    if (!usesOnlyTangents_) {
        if (const Key key = keys_[index]; !key.interpolation.usesTangents())
            return from.value + change * ease(key.interpolation, key.easing, fraction);
    }

    if (slopes_) {
        const double seconds = handleSecondsIn(index);
        return from.value +
               Cubic{slopes_[index] * seconds, change - slopes_[index + 1] * seconds, change}.at(
                   fraction);
    }

    const TangentHandle& out = tangents_->handles[index].out;
    const TangentHandle& in = tangents_->handles[index + 1].in;
    const Cubic rise{out.y, change + in.y, change};
    if (!hasManualHandles_)
        return from.value + rise.at(fraction);
    const glm::dvec2 shares = glm::dvec2(out.x, in.x) * (perTick * ticksPerSecond);
    return from.value + rise.at(parameterAt({shares.x, 1 + shares.y, 1}, fraction));
}

double Curve::extrapolationSlope(bool after) const {
    if (keys_.size() < 2)
        return 0;

    const std::size_t index = after ? keys_.size() - 2 : 0;
    const Key from = keys_[index];
    const Key to = keys_[index + 1];
    if ((after ? to : from).interpolation.method == InterpolationMethod::Step ||
        from.interpolation.method == InterpolationMethod::Step)
        return 0;
    if (from.interpolation.usesTangents()) {
        const TangentHandle outer = after ? handles(index + 1).out : handles(0).in;
        return outer.x == 0 ? 0 : outer.y / outer.x;
    }
    return (to.value.x - from.value.x) / toSeconds(to.time - from.time);
}

} // namespace ember::curves
