#pragma once

#include "algo/key.h"

#include <vector>

namespace ember {

/// A number that changes over time, compiled from keys for quick evaluation.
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
    const Handles& handles(std::size_t index) const { return knots_[index].handles; }

private:
    struct Knot {
        Ticks time;
        double value;
        Handles handles;
        Interpolation interpolation;
        EasingShape easing;
    };

    std::size_t likelyIndexAt(Ticks time) const;
    std::size_t indexAt(Ticks time) const;
    double valueWithin(Ticks time) const;
    double slopeBeyond(bool after) const;

    std::vector<Knot> knots_;
    Interval span_;
    double knotsPerTick_ = 0;
    Ends ends_;
};

} // namespace ember
