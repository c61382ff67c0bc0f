#pragma once

#include "algo/curve.h"
#include "algo/orientation_curve.h"

#include <memory>

namespace ember {

enum class TrackType {
    Number,
    Switch,      ///< A flag or a choice's index. Every key steps.
    Rgba,        ///< Blended in Oklab.
    Orientation, ///< A quaternion.
};

/// The keys of one property, and the curve through them. Immutable.
class Track {
public:
    /// `keys` is not empty. They are sorted; of several at one time, the last given stays.
    Track(TrackType type, std::vector<Key> keys, Ends ends = {});

    TrackType type() const { return type_; }
    const std::vector<Key>& keys() const { return keys_; }
    Ends ends() const { return ends_; }

    /// How many of a value's four numbers are used.
    int width() const { return type_ == TrackType::Number || type_ == TrackType::Switch ? 1 : 4; }

    glm::dvec4 valueAt(Ticks time) const;

    /// The key exactly at `time`, or null.
    const Key* keyAt(Ticks time) const;

    /// The handles in effect at key `index` of a number track.
    const Curve::Handles& handles(std::size_t index) const { return curves_[0].handles(index); }

    Track withKeys(std::vector<Key> keys) const { return {type_, std::move(keys), ends_}; }
    Track withEnds(Ends ends) const { return {type_, keys_, ends}; }

    /// Changes the key at `time`, or adds one that interpolates like the key before it.
    Track withValue(Ticks time, const glm::dvec4& value) const;

    bool operator==(const Track& other) const;

private:
    TrackType type_;
    std::vector<Key> keys_;
    Ends ends_;
    std::vector<Curve> curves_;
    std::optional<OrientationCurve> orientation_;
};

using TrackPtr = std::shared_ptr<const Track>;

/// A time before which two tracks are sure to agree: `always` at worst, `never` if they are equal.
Ticks firstDifference(const Track& a, const Track& b);

} // namespace ember
