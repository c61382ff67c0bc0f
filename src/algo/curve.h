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

    /// The handles in effect at a key: automatic ones worked out, overlong ones shortened.
    const Handles& handles(std::size_t index) const { return knots_[index].handles; }

private:
    struct Knot {
        double value;
        Handles handles;
        Interpolation interpolation;
        EasingShape easing;
    };

    double valueWithin(Ticks time) const;
    double slopeBeyond(bool after) const;

    std::vector<Ticks> times_;
    std::vector<Knot> knots_;
    Ends ends_;
};

} // namespace ember
