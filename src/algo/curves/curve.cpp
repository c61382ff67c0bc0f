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

Curve::Curve(std::span<const Key> keys, Extrapolation extrapolation)
    : compiled_(std::make_shared<const CompiledKeys>(compile(keys, extrapolation))),
      segments_(compiled_->segments), span_{keys.front().time, keys.back().time},
      keysPerTick_(static_cast<double>(keys.size() - 1) /
                   static_cast<double>(std::max<Ticks>(span_.length(), 1))),
      extrapolation_(extrapolation), usesOnlyTangents_(compiled_->easings.empty()) {}

Curve::CompiledKeys Curve::compile(std::span<const Key> keys, Extrapolation extrapolation) {
    const bool usesEasing =
        std::ranges::any_of(keys, [](const Key& key) { return !key.interpolation.usesTangents(); });
    CompiledKeys compiled;
    compiled.segments.reserve(keys.size());
    std::vector<Secant<double>> secants;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const Key& key = keys[i];
        const Key& next = keys[std::min(i + 1, keys.size() - 1)];
        compiled.segments.push_back({key.time, next.time, key.value.x, next.value.x});
        if (usesEasing)
            compiled.easings.push_back({key.interpolation, key.easing});
        if (const double seconds = toSeconds(next.time - key.time); &next != &key)
            secants.push_back({seconds, (next.value.x - key.value.x) / seconds});
    }
    if (secants.empty())
        return compiled;

    const bool hasLoopOffset = extrapolation.before == ExtrapolationMode::LoopOffset ||
                               extrapolation.after == ExtrapolationMode::LoopOffset;
    const bool closed = std::abs(keys.front().value.x - keys.back().value.x) < 1e-9;
    const auto handle = [&](std::size_t index, double side) {
        const Key& key = keys[index];
        const bool outer = side < 0 ? index == 0 : index == secants.size();
        const std::size_t segment = (side < 0) != outer ? index - 1 : index;
        const double seconds = secants[segment].seconds;
        const InterpolationMethod method = keys[segment].interpolation.method;

        const std::optional<TangentHandle>& given = side < 0 ? key.in : key.out;
        if (given && method != InterpolationMethod::CatmullRom)
            return clampHandle(*given, side, outer ? maxSceneSeconds : seconds);

        if (key.handleType == HandleType::Vector)
            return TangentHandle(1, secants[segment].slope) * (side * seconds / 3);
        const double slope =
            automaticSlope(secants, index, tangentModeFor(key, method), extrapolation,
                           extrapolation.isCyclic() && (hasLoopOffset || closed));
        return TangentHandle(1, slope) * (side * seconds / 3);
    };
    for (std::size_t i = 0; i < keys.size(); ++i) {
        compiled.segments[i].out = handle(i, 1);
        compiled.segments[i].in = handle((i + 1) % keys.size(), -1);
    }
    return compiled;
}

Curve::Handles Curve::handles(std::size_t index) const {
    return {segments_[(index == 0 ? segments_.size() : index) - 1].in, segments_[index].out};
}

Interpolation Curve::interpolationOf(std::size_t index) const {
    return usesOnlyTangents_ ? Interpolation{InterpolationMethod::Bezier}
                             : compiled_->easings[index].interpolation;
}

double Curve::valueAt(Ticks time) const {
    if (time >= span_.begin && time <= span_.end)
        return interpolateAt(time);

    const WrappedTime wrapped = wrapTime(time, span_, extrapolation_);
    double value = interpolateAt(wrapped.time);
    if (wrapped.offsetCycles != 0)
        value += wrapped.offsetCycles * (segments_.back().from - segments_.front().from);
    if (wrapped.extrapolatedSeconds != 0)
        value += wrapped.extrapolatedSeconds * extrapolationSlope(wrapped.extrapolatedSeconds > 0);
    return value;
}

void Curve::prefetch(Ticks time) const {
    const std::size_t index = guessIndexAt(std::clamp(time, span_.begin, span_.end));
    __builtin_prefetch(&segments_[std::min(index, segments_.size() - 1)]);
}

/// Assumes evenly spaced keys, which is common in long curves such as baked animation.
std::size_t Curve::guessIndexAt(Ticks time) const {
    return static_cast<std::size_t>((static_cast<double>(time - span_.begin) + 0.5) * keysPerTick_);
}

std::size_t Curve::indexAt(Ticks time) const {
    const std::size_t guess = guessIndexAt(time);
    if (guess < segments_.size() && segments_[guess].begin <= time && time < segments_[guess].end)
        return guess;

    std::size_t index = 0;
    for (std::size_t left = segments_.size(); left > 1; left -= left / 2)
        index += segments_[index + left / 2].begin <= time ? left / 2 : 0;
    return index;
}

double Curve::interpolateAt(Ticks time) const {
    const std::size_t index = indexAt(time);
    const Segment& segment = segments_[index];
    if (time == segment.begin)
        return segment.from;

    const double change = segment.to - segment.from;
    const double perTick = 1 / static_cast<double>(segment.end - segment.begin);
    const double fraction = static_cast<double>(time - segment.begin) * perTick;
    if (const Interpolation interpolation = interpolationOf(index); !interpolation.usesTangents())
        return segment.from +
               change * ease(interpolation, compiled_->easings[index].easing, fraction);

    const double perSecond = perTick * ticksPerSecond;
    const Cubic timing{segment.out.x * perSecond, 1 + segment.in.x * perSecond, 1};
    const Cubic rise{segment.out.y, change + segment.in.y, change};
    return segment.from + rise.at(parameterAt(timing, fraction));
}

double Curve::extrapolationSlope(bool after) const {
    if (segments_.size() < 2)
        return 0;

    const std::size_t index = after ? segments_.size() - 2 : 0;
    const Interpolation interpolation = interpolationOf(index);
    if (interpolationOf(after ? index + 1 : 0).method == InterpolationMethod::Step ||
        interpolation.method == InterpolationMethod::Step)
        return 0;
    if (interpolation.usesTangents()) {
        const TangentHandle outer = after ? segments_.back().out : segments_.back().in;
        return outer.x == 0 ? 0 : outer.y / outer.x;
    }
    const Segment& segment = segments_[index];
    return (segment.to - segment.from) / toSeconds(segment.end - segment.begin);
}

} // namespace ember::curves
