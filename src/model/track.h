#pragma once

#include "algo/curves/curve.h"
#include "model/modifier.h"

#include <memory>

namespace ember::model {

/// What a track's keys hold, which decides how they are interpolated.
enum class TrackType {
    Number,
    Discrete,    ///< A flag or a choice's index. Every key is a step.
    Rgba,        ///< Blended in Oklab.
    Orientation, ///< A quaternion.
};

/// Computes a track's values in place of keys, as a driver does. It is a pure function of time.
class TrackFunction {
public:
    virtual ~TrackFunction() = default;

    virtual glm::dvec4 valueAt(Ticks time) const = 0;

    /// A time before which the two are certain to agree; `distantFuture` if they always do.
    virtual Ticks firstDifference(const TrackFunction& other) const = 0;

    /// Why the function gives a fallback value at `time`, if it does.
    virtual std::optional<std::string> failureAt(Ticks /*time*/) const { return std::nullopt; }
};

/// The keys of one property, the curve through them, and the modifiers on top. Immutable.
class Track {
public:
    /// `keys` must not be empty. They are sorted by time; of several at one time, the last is kept.
    Track(TrackType type, std::vector<curves::Key> keys, curves::Extrapolation extrapolation = {},
          std::vector<Modifier> modifiers = {});

    /// A track with no keys. Only a resolved document has these, so they are never edited or saved.
    Track(TrackType type, std::shared_ptr<const TrackFunction> function)
        : type_(type), function_(std::move(function)) {}

    /// Null for a track of keys.
    const TrackFunction* function() const { return function_.get(); }

    TrackType type() const { return type_; }
    const curves::KeyList& keys() const { return keys_; }
    curves::Extrapolation extrapolation() const { return extrapolation_; }
    const std::vector<Modifier>& modifiers() const { return modifiers_; }

    /// How many of a value's four numbers are used.
    int componentCount() const {
        return type_ == TrackType::Number || type_ == TrackType::Discrete ? 1 : 4;
    }

    /// `valueAt` applies the modifiers. `keyedValueAt` does not: it is the curve that an artist
    /// edits.
    glm::dvec4 valueAt(Ticks time) const;
    glm::dvec4 keyedValueAt(Ticks time) const;

    /// Null unless the track is one number curve, with no modifiers and no seamless loop.
    const curves::Curve* unmodifiedCurve() const;

    /// How far ahead of a given time the modifiers sample the keyed curve.
    Ticks lookAhead() const { return modifiedSignals_.empty() ? 0 : modifiedSignals_[0].lookAhead; }

    /// The key exactly at `time`, if any.
    std::optional<curves::Key> keyAt(Ticks time) const;

    /// The handles in effect at key `index` of a number track.
    curves::Curve::Handles handles(std::size_t index) const;

    Track withKeys(std::vector<curves::Key> keys) const {
        return {type_, std::move(keys), extrapolation_, modifiers_};
    }
    Track withExtrapolation(curves::Extrapolation extrapolation) const {
        return {type_, keys_.toVector(), extrapolation, modifiers_};
    }
    Track withModifiers(std::vector<Modifier> modifiers) const {
        return {type_, keys_.toVector(), extrapolation_, std::move(modifiers)};
    }

    /// A copy that repeats the loop's first period for ever, with its keys played `speedScale`
    /// times as fast.
    Track looped(const Loop& loop, double speedScale) const;

    /// Changes the key at `time`, or adds one that interpolates like the key before it.
    Track withValue(Ticks time, const glm::dvec4& value) const;

    bool operator==(const Track& other) const;

private:
    class Curves;

    /// Maps scene time to the time of the keys.
    struct TimeMap {
        std::optional<Loop> loop;
        double speedScale = 1;

        Ticks operator()(Ticks time) const;
    };

    void rebuildModifierStack();

    TrackType type_;
    curves::KeyList keys_;
    curves::Extrapolation extrapolation_;
    std::vector<Modifier> modifiers_;
    std::shared_ptr<const Curves> curves_;
    std::shared_ptr<const TrackFunction> function_;
    TimeMap timeMap_;
    std::vector<ModifiedSignal> modifiedSignals_; ///< By component; empty without modifiers.
};

using TrackPtr = std::shared_ptr<const Track>;

/// A time before which two tracks are certain to agree: `distantPast` at worst, and `distantFuture`
/// if they are equal.
Ticks firstDifference(const Track& a, const Track& b);

} // namespace ember::model
