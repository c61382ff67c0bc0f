#pragma once

#include "algo/curves/key.h"

#include <memory>
#include <vector>

namespace ember {

/// A number that changes over time, compiled from keys for quick evaluation. Copies share the keys.
class Curve {
public:
    struct Handles {
        Handle in{0};
        Handle out{0};
    };

    /// `keys` has at least one key, in strictly rising time. Their values' `x` is used.
    Curve(std::span<const Key> keys, Ends ends);

    double valueAt(Ticks time) const;

    /// Asks the memory for what `valueAt` is likely to read.
    void prefetch(Ticks time) const;

    /// The handles in effect at a key: automatic ones worked out, overlong ones shortened.
    Handles handles(std::size_t index) const;

private:
    /// From one key to the next, in one cache line. The last key's ends where it begins, and holds
    /// the first key's `in`.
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
        std::vector<Manner> manners; ///< For each segment; empty if they all use tangents.
    };

    static Store compile(std::span<const Key> keys, Ends ends);
    Interpolation interpolationOf(std::size_t index) const;
    std::size_t likelyIndexAt(Ticks time) const;
    std::size_t indexAt(Ticks time) const;
    double valueWithin(Ticks time) const;
    double slopeBeyond(bool after) const;

    std::shared_ptr<const Store> store_;

    // These save a look at the store.
    std::span<const Segment> segments_;
    Interval span_;
    double keysPerTick_ = 0;
    Ends ends_;
    bool usesOnlyTangents_;
};

} // namespace ember
