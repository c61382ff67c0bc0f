#pragma once

#include "algo/curves/key_list.h"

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

    /// `keys` must have at least one key. Only `value.x` is used.
    Curve(KeyList keys, Extrapolation extrapolation);

    double valueAt(Ticks time) const;

    /// Prefetches the segment that `valueAt` is likely to read.
    void prefetch(Ticks time) const;

    /// The effective handles of a key: automatic handles are computed and overlong ones shortened.
    Handles handles(std::size_t index) const;

private:
    /// A curve whose keys are all smooth and automatic needs only one slope for each key. Any other
    /// has `handles` instead.
    struct Tangents {
        std::vector<double> slopes;
        std::vector<Handles> handles;
    };

    static Tangents compile(const KeyList& keys, Extrapolation extrapolation);

    /// The horizontal length of an automatic handle in a segment.
    double handleSecondsIn(std::size_t segment) const;
    std::size_t guessIndexAt(Ticks time) const;
    std::size_t indexAt(Ticks time) const;
    double interpolateAt(Ticks time) const;
    double extrapolationSlope(bool after) const;

    KeyList keys_;
    std::shared_ptr<const Tangents> tangents_;

    // These members avoid an indirection through the two above.
    const double* slopes_; ///< Null if there are handles.
    Interval span_;
    double keysPerTick_ = 0;
    Extrapolation extrapolation_;
    bool usesOnlyTangents_ = true;
    bool hasManualHandles_ = false;
};

} // namespace ember::curves
