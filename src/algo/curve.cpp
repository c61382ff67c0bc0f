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

/// A binary search with no branch to mispredict. `time` is not before the first.
std::size_t lastAtOrBefore(const std::vector<Ticks>& times, Ticks time) {
    std::size_t index = 0;
    for (std::size_t left = times.size(); left > 1; left -= left / 2)
        index += times[index + left / 2] <= time ? left / 2 : 0;
    return index;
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

Curve::Curve(std::span<const Key> keys, Ends ends) : ends_(ends) {
    std::vector<Secant<double>> secants;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const Key& key = keys[i];
        times_.push_back(key.time);
        knots_.push_back({key.value.x, {}, key.interpolation, key.easing});
        if (i > 0) {
            const double seconds = toSeconds(key.time - keys[i - 1].time);
            secants.push_back({seconds, (key.value.x - keys[i - 1].value.x) / seconds});
        }
    }
    if (secants.empty())
        return;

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
    const WrappedTime wrapped = wrap(time, {times_.front(), times_.back()}, ends_);
    double value = valueWithin(wrapped.time);
    if (wrapped.offsets != 0)
        value += wrapped.offsets * (knots_.back().value - knots_.front().value);
    if (wrapped.beyond != 0)
        value += wrapped.beyond * slopeBeyond(wrapped.beyond > 0);
    return value;
}

double Curve::valueWithin(Ticks time) const {
    const std::size_t index = lastAtOrBefore(times_, time);
    const Knot& from = knots_[index];
    if (time == times_[index])
        return from.value;

    const Knot& to = knots_[index + 1];
    const double change = to.value - from.value;
    const double perTick = 1 / static_cast<double>(times_[index + 1] - times_[index]);
    const double share = static_cast<double>(time - times_[index]) * perTick;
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
           toSeconds(times_[segment + 1] - times_[segment]);
}

} // namespace ember
