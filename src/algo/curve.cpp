#include "algo/curve.h"

#include "algo/tangents.h"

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

/// Where a cubic that rises from 0 to 1 reaches `target`: Newton's method inside a bracket.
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

/// Keeps a handle on its own side (`side` is ±1) and inside its segment. With both handles so
/// confined, a Bézier cannot run backwards in time.
Handle confined(Handle handle, double side, double seconds) {
    const double reach = handle.x * side;
    if (reach < 0)
        return {0, handle.y};
    return reach > seconds ? handle * (seconds / reach) : handle;
}

} // namespace

Curve::Curve(std::span<const Key> keys, Ends ends)
    : span_{keys.front().time, keys.back().time}, ends_(ends) {
    knots_.reserve(keys.size());
    std::vector<Secant<double>> secants;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const Key& key = keys[i];
        knots_.push_back({key.time, key.value.x, {}, key.interpolation, key.easing});
        if (i > 0) {
            const double seconds = toSeconds(key.time - keys[i - 1].time);
            secants.push_back({seconds, (key.value.x - keys[i - 1].value.x) / seconds});
        }
    }
    if (secants.empty())
        return;

    knotsPerTick_ = static_cast<double>(secants.size()) / static_cast<double>(span_.length());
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
    for (std::size_t i = 0; i < keys.size(); ++i)
        knots_[i].handles = {handle(i, -1), handle(i, 1)};
}

double Curve::valueAt(Ticks time) const {
    if (time >= span_.begin && time <= span_.end)
        return valueWithin(time);

    const WrappedTime wrapped = wrap(time, span_, ends_);
    double value = valueWithin(wrapped.time);
    if (wrapped.offsets != 0)
        value += wrapped.offsets * (knots_.back().value - knots_.front().value);
    if (wrapped.beyond != 0)
        value += wrapped.beyond * slopeBeyond(wrapped.beyond > 0);
    return value;
}

void Curve::prefetch(Ticks time) const {
    const std::size_t index = likelyIndexAt(std::clamp(time, span_.begin, span_.end));
    if (index + 1 >= knots_.size())
        return;
    __builtin_prefetch(&knots_[index]);
    __builtin_prefetch(&knots_[index].interpolation);
    __builtin_prefetch(&knots_[index + 1].handles.out);
}

/// Where there are many keys they are often evenly spaced, as baked ones are.
std::size_t Curve::likelyIndexAt(Ticks time) const {
    return static_cast<std::size_t>((static_cast<double>(time - span_.begin) + 0.5) *
                                    knotsPerTick_);
}

std::size_t Curve::indexAt(Ticks time) const {
    const std::size_t guess = likelyIndexAt(time);
    if (guess + 1 < knots_.size() && knots_[guess].time <= time && time < knots_[guess + 1].time)
        return guess;

    std::size_t index = 0;
    for (std::size_t left = knots_.size(); left > 1; left -= left / 2)
        index += knots_[index + left / 2].time <= time ? left / 2 : 0;
    return index;
}

double Curve::valueWithin(Ticks time) const {
    const std::size_t index = indexAt(time);
    const Knot& from = knots_[index];
    if (time == from.time)
        return from.value;

    const Knot& to = knots_[index + 1];
    const double change = to.value - from.value;
    const double perTick = 1 / static_cast<double>(to.time - from.time);
    const double share = static_cast<double>(time - from.time) * perTick;
    if (!from.interpolation.usesTangents())
        return from.value + change * ease(from.interpolation, from.easing, share);

    const double perSecond = perTick * ticksPerSecond;
    const Cubic timing{from.handles.out.x * perSecond, 1 + to.handles.in.x * perSecond, 1};
    const Cubic rise{from.handles.out.y, change + to.handles.in.y, change};
    return from.value + rise.at(parameterAt(timing, share));
}

double Curve::slopeBeyond(bool after) const {
    if (knots_.size() < 2)
        return 0;

    const std::size_t segment = after ? knots_.size() - 2 : 0;
    const Interpolation interpolation = knots_[segment].interpolation;
    if (knots_[after ? segment + 1 : 0].interpolation.method == Method::Step ||
        interpolation.method == Method::Step)
        return 0;
    if (interpolation.usesTangents()) {
        const Handle outer = after ? knots_.back().handles.out : knots_.front().handles.in;
        return outer.x == 0 ? 0 : outer.y / outer.x;
    }
    return (knots_[segment + 1].value - knots_[segment].value) /
           toSeconds(knots_[segment + 1].time - knots_[segment].time);
}

} // namespace ember
