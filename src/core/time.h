#pragma once

#include <cstdint>
#include <limits>
#include <utility>

namespace ember {

/// A time or a duration. Every film, video and audio rate is a whole number of ticks.
using Ticks = std::int64_t;

constexpr Ticks ticksPerSecond = 705'600'000;

/// No time in a scene is further than this from zero.
constexpr double maxSceneSeconds = 86'400;

/// Sentinels that are earlier and later than any real time, with headroom for arithmetic.
constexpr Ticks distantPast = std::numeric_limits<Ticks>::min() / 4;
constexpr Ticks distantFuture = std::numeric_limits<Ticks>::max() / 4;

constexpr double toSeconds(Ticks time) {
    return static_cast<double>(time) / static_cast<double>(ticksPerSecond);
}

/// Rounds to the nearest tick.
Ticks toTicks(double seconds);

/// Division that rounds towards minus infinity. `divisor` is positive.
constexpr std::int64_t floorDivide(std::int64_t dividend, std::int64_t divisor) {
    return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
}

/// A span of time from `begin` to `end`.
struct Interval {
    Ticks begin = 0;
    Ticks end = 0;

    Ticks length() const { return end - begin; }
    Ticks middle() const { return begin + length() / 2; }

    /// Part `index` of `count` parts that together fill the interval exactly.
    Interval slice(std::int64_t index, std::int64_t count) const {
        return {begin + length() * index / count, begin + length() * (index + 1) / count};
    }

    bool operator==(const Interval&) const = default;
};

/// A range of frame numbers.
struct FrameRange {
    std::int64_t first = 0;
    std::int64_t last = 0; ///< Inclusive.

    std::int64_t count() const { return last - first + 1; }
};

/// An exact frame or step rate. Index 0 falls on time 0.
class Rate {
public:
    /// 23.976, 29.97, 59.94 and similar NTSC rates are taken as the exact ratio over 1001.
    explicit Rate(double perSecond);

    /// The rate at which exactly `count` frames or steps fill `span`.
    static Rate fromCount(std::int64_t count, Ticks span) { return {count, span}; }

    double perSecond() const;

    /// The rate per second as a numerator and a denominator in lowest terms.
    std::pair<std::int64_t, std::int64_t> asRatio() const;
    Ticks timeOf(std::int64_t index) const {
        return period_ > 0 ? index * period_ : fractionalTimeOf(index);
    }

    /// The last index at or before `time`.
    std::int64_t indexAt(Ticks time) const;
    std::int64_t nearestIndex(Ticks time) const;
    Ticks snap(Ticks time) const { return timeOf(nearestIndex(time)); }

private:
    Rate(std::int64_t count, Ticks span)
        : count_(count), span_(span), period_(count > 0 && span % count == 0 ? span / count : 0) {}

    Ticks fractionalTimeOf(std::int64_t index) const;

    std::int64_t count_;
    Ticks span_;
    Ticks period_; ///< 0 unless it is a whole number of ticks.
};

} // namespace ember
