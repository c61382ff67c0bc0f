#include "algo/curves/curve.h"

#include "algo/curves/tangents.h"

#include <algorithm>

namespace ember {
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
    for (int round = 0; round < 60; ++round) {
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
Handle confined(Handle handle, double side, double seconds) {
    const double reach = handle.x * side;
    if (reach < 0)
        return {0, handle.y};
    return reach > seconds ? handle * (seconds / reach) : handle;
}

} // namespace

Curve::Curve(std::span<const Key> keys, Ends ends)
    : store_(std::make_shared<const Store>(compile(keys, ends))),
      segments_(store_->segments), span_{keys.front().time, keys.back().time},
      keysPerTick_(static_cast<double>(keys.size() - 1) /
                   static_cast<double>(std::max<Ticks>(span_.length(), 1))),
      ends_(ends), usesOnlyTangents_(store_->manners.empty()) {}

Curve::Store Curve::compile(std::span<const Key> keys, Ends ends) {
    const bool eases =
        std::ranges::any_of(keys, [](const Key& key) { return !key.interpolation.usesTangents(); });
    Store store;
    store.segments.reserve(keys.size());
    std::vector<Secant<double>> secants;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const Key& key = keys[i];
        const Key& next = keys[std::min(i + 1, keys.size() - 1)];
        store.segments.push_back({key.time, next.time, key.value.x, next.value.x});
        if (eases)
            store.manners.push_back({key.interpolation, key.easing});
        if (const double seconds = toSeconds(next.time - key.time); &next != &key)
            secants.push_back({seconds, (next.value.x - key.value.x) / seconds});
    }
    if (secants.empty())
        return store;

    const bool offsets = ends.before == End::LoopOffset || ends.after == End::LoopOffset;
    const bool closed = std::abs(keys.front().value.x - keys.back().value.x) < 1e-9;
    const auto handle = [&](std::size_t index, double side) {
        const Key& key = keys[index];
        const bool outer = side < 0 ? index == 0 : index == secants.size();
        const std::size_t segment = (side < 0) != outer ? index - 1 : index;
        const double seconds = secants[segment].seconds;
        const Method method = keys[segment].interpolation.method;

        const std::optional<Handle>& given = side < 0 ? key.in : key.out;
        if (given && method != Method::CatmullRom)
            return confined(*given, side, outer ? longestSeconds : seconds);

        const double slope = automaticSlope(secants, index, tangentFor(key, method), ends,
                                            ends.joinsSeam() && (offsets || closed));
        return Handle(1, slope) * (side * seconds / 3);
    };
    for (std::size_t i = 0; i < keys.size(); ++i) {
        store.segments[i].out = handle(i, 1);
        store.segments[i].in = handle((i + 1) % keys.size(), -1);
    }
    return store;
}

Curve::Handles Curve::handles(std::size_t index) const {
    return {segments_[(index == 0 ? segments_.size() : index) - 1].in, segments_[index].out};
}

Interpolation Curve::interpolationOf(std::size_t index) const {
    return usesOnlyTangents_ ? Interpolation{Method::Bezier} : store_->manners[index].interpolation;
}

double Curve::valueAt(Ticks time) const {
    if (time >= span_.begin && time <= span_.end)
        return valueWithin(time);

    const WrappedTime wrapped = wrap(time, span_, ends_);
    double value = valueWithin(wrapped.time);
    if (wrapped.offsets != 0)
        value += wrapped.offsets * (segments_.back().from - segments_.front().from);
    if (wrapped.beyond != 0)
        value += wrapped.beyond * slopeBeyond(wrapped.beyond > 0);
    return value;
}

void Curve::prefetch(Ticks time) const {
    const std::size_t index = likelyIndexAt(std::clamp(time, span_.begin, span_.end));
    __builtin_prefetch(&segments_[std::min(index, segments_.size() - 1)]);
}

/// Assumes evenly spaced keys, which is common in long curves such as baked animation.
std::size_t Curve::likelyIndexAt(Ticks time) const {
    return static_cast<std::size_t>((static_cast<double>(time - span_.begin) + 0.5) * keysPerTick_);
}

std::size_t Curve::indexAt(Ticks time) const {
    const std::size_t guess = likelyIndexAt(time);
    if (guess < segments_.size() && segments_[guess].begin <= time && time < segments_[guess].end)
        return guess;

    std::size_t index = 0;
    for (std::size_t left = segments_.size(); left > 1; left -= left / 2)
        index += segments_[index + left / 2].begin <= time ? left / 2 : 0;
    return index;
}

double Curve::valueWithin(Ticks time) const {
    const std::size_t index = indexAt(time);
    const Segment& segment = segments_[index];
    if (time == segment.begin)
        return segment.from;

    const double change = segment.to - segment.from;
    const double perTick = 1 / static_cast<double>(segment.end - segment.begin);
    const double share = static_cast<double>(time - segment.begin) * perTick;
    if (const Interpolation interpolation = interpolationOf(index); !interpolation.usesTangents())
        return segment.from + change * ease(interpolation, store_->manners[index].easing, share);

    const double perSecond = perTick * ticksPerSecond;
    const Cubic timing{segment.out.x * perSecond, 1 + segment.in.x * perSecond, 1};
    const Cubic rise{segment.out.y, change + segment.in.y, change};
    return segment.from + rise.at(parameterAt(timing, share));
}

double Curve::slopeBeyond(bool after) const {
    if (segments_.size() < 2)
        return 0;

    const std::size_t index = after ? segments_.size() - 2 : 0;
    const Interpolation interpolation = interpolationOf(index);
    if (interpolationOf(after ? index + 1 : 0).method == Method::Step ||
        interpolation.method == Method::Step)
        return 0;
    if (interpolation.usesTangents()) {
        const Handle outer = after ? segments_.back().out : segments_.back().in;
        return outer.x == 0 ? 0 : outer.y / outer.x;
    }
    const Segment& segment = segments_[index];
    return (segment.to - segment.from) / toSeconds(segment.end - segment.begin);
}

} // namespace ember
