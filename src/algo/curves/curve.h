#pragma once

#include "algo/curves/key.h"

#include <memory>
#include <vector>

namespace ember::curves {

/// A number that changes over time, compiled from keys for quick evaluation. Copies share the keys.
class Curve {
public:
    /// The incoming and outgoing tangent handles of a key.
    struct Handles {
        TangentHandle in{0};
        TangentHandle out{0};
    };

    /// `keys` must have at least one key, in strictly increasing time. Only `value.x` is used.
    Curve(std::span<const Key> keys, Extrapolation extrapolation);

    double valueAt(Ticks time) const;

    /// Prefetches the segment that `valueAt` is likely to read.
    void prefetch(Ticks time) const;

    /// The effective handles of a key: automatic handles are computed and overlong ones shortened.
    Handles handles(std::size_t index) const;

private:
    /// The span from one key to the next, in one cache line. The last key's segment has zero length
    /// and stores the first key's `in` handle.
    struct alignas(64) Segment {
        Ticks begin;
        Ticks end;
        double from;
        double to;
        TangentHandle out{0};
        TangentHandle in{0};
    };

    struct SegmentEasing {
        Interpolation interpolation;
        EasingParameters easing;
    };

    struct CompiledKeys {
        std::vector<Segment> segments;
        std::vector<SegmentEasing>
            easings; ///< One per segment; empty if all segments use tangents.
    };

    static CompiledKeys compile(std::span<const Key> keys, Extrapolation extrapolation);
    Interpolation interpolationOf(std::size_t index) const;
    std::size_t guessIndexAt(Ticks time) const;
    std::size_t indexAt(Ticks time) const;
    double interpolateAt(Ticks time) const;
    double extrapolationSlope(bool after) const;

    std::shared_ptr<const CompiledKeys> compiled_;

    // These members avoid an indirection through `compiled_`.
    std::span<const Segment> segments_;
    Interval span_;
    double keysPerTick_ = 0;
    Extrapolation extrapolation_;
    bool usesOnlyTangents_;
};

} // namespace ember::curves
