#pragma once

#include "algo/curves/key.h"

#include <memory>
#include <vector>

namespace ember {

/// A number that changes over time, compiled from keys for quick evaluation. Copies share the keys.
class Curve {
public:
    /// The incoming and outgoing tangent handles of a key.
    struct Handles {
        Handle in{0};
        Handle out{0};
    };

    /// `keys` must have at least one key, in strictly increasing time. Only `value.x` is used.
    Curve(std::span<const Key> keys, Ends ends);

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
        Handle out{0};
        Handle in{0};
    };

    struct Manner {
        Interpolation interpolation;
        EasingShape easing;
    };

    struct Store {
        std::vector<Segment> segments;
        std::vector<Manner> manners; ///< One per segment; empty if all segments use tangents.
    };

    static Store compile(std::span<const Key> keys, Ends ends);
    Interpolation interpolationOf(std::size_t index) const;
    std::size_t likelyIndexAt(Ticks time) const;
    std::size_t indexAt(Ticks time) const;
    double valueWithin(Ticks time) const;
    double slopeBeyond(bool after) const;

    std::shared_ptr<const Store> store_;

    // These members avoid an indirection through `compiled_`.
    std::span<const Segment> segments_;
    Interval span_;
    double keysPerTick_ = 0;
    Ends ends_;
    bool usesOnlyTangents_;
};

} // namespace ember
