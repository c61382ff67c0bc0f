#include "model/track.h"

#include "algo/curves/orientation_curve.h"
#include "algo/image/color.h"

#include <algorithm>

namespace ember {
namespace {

/// The change in a quaternion's components for a rotation of one degree.
constexpr double quaternionPerDegree = glm::pi<double>() / 360;

std::vector<Key> inTimeOrder(std::vector<Key> keys) {
    std::stable_sort(keys.begin(), keys.end(),
                     [](const Key& a, const Key& b) { return a.time < b.time; });
    const auto kept = std::unique(keys.rbegin(), keys.rend(),
                                  [](const Key& a, const Key& b) { return a.time == b.time; });
    keys.erase(keys.begin(), kept.base());
    return keys;
}

std::vector<Curve> oklabCurves(const std::vector<Key>& keys, Ends ends) {
    std::vector<Key> lab = keys;
    for (Key& key : lab)
        key.value = toOklab(key.value);

    std::vector<Curve> curves;
    std::vector<Key> channel = lab;
    for (int component = 0; component < 4; ++component) {
        for (std::size_t i = 0; i < lab.size(); ++i)
            channel[i].value.x = lab[i].value[component];
        curves.emplace_back(channel, ends);
    }
    return curves;
}

Ticks firstKeyedDifference(const Track& a, const Track& b) {
    const std::vector<Key>& keys = a.keys();
    const std::size_t alike =
        std::mismatch(keys.begin(), keys.end(), b.keys().begin(), b.keys().end()).first -
        keys.begin();

    // Unless a curve holds before its first key, its values there may depend on any key.
    if (alike == 0 || a.ends().before != End::Hold || b.ends().before != End::Hold)
        return always;

    // In a cyclic curve, the first key's tangent depends on the last keys.
    if (a.ends().joinsSeam() || b.ends().joinsSeam())
        return keys.front().time;

    // A key's automatic tangent looks at the next key, and shapes the segment before it.
    const bool reachesBack = alike >= 2 && keys[alike - 2].interpolation.usesTangents();
    return keys[alike - (reachesBack ? 2 : 1)].time;
}

} // namespace

/// The keys compiled for evaluation.
class Track::Curves {
public:
    Curves(TrackType type, const std::vector<Key>& keys, Ends ends) {
        if (type == TrackType::Orientation)
            orientation_.emplace(keys, ends);
        else if (type == TrackType::Rgba)
            scalars_ = oklabCurves(keys, ends);
        else
            scalars_.emplace_back(keys, ends);
    }

    glm::dvec4 valueAt(Ticks time) const {
        if (orientation_)
            return toComponents(orientation_->valueAt(time));
        if (scalars_.size() == 1)
            return {scalars_[0].valueAt(time), 0, 0, 0};
        return fromOklab({scalars_[0].valueAt(time), scalars_[1].valueAt(time),
                          scalars_[2].valueAt(time), scalars_[3].valueAt(time)});
    }

    const Curve& number() const { return scalars_.front(); }

private:
    std::vector<Curve> scalars_;
    std::optional<OrientationCurve> orientation_;
};

Track::Track(TrackType type, std::vector<Key> keys, Ends ends, std::vector<Modifier> modifiers)
    : type_(type), keys_(inTimeOrder(std::move(keys))), ends_(ends),
      modifiers_(std::move(modifiers)) {
    for (Key& key : keys_) {
        if (type == TrackType::Switch)
            key.interpolation = {Method::Step};
        const bool placedByHand = key.handleType >= HandleType::Aligned;
        if (type != TrackType::Number && placedByHand)
            key.handleType = HandleType::AutoClamped;
        if (type != TrackType::Number || !placedByHand)
            key.in = key.out = std::nullopt;
    }
    curves_ = std::make_shared<const Curves>(type, keys_, ends);
    stackModifiers();
}

void Track::stackModifiers() {
    modified_.clear();
    for (int component = 0; component < width() && !modifiers_.empty(); ++component) {
        // Noise leaves a colour's opacity alone.
        const bool isOpacity = type_ == TrackType::Rgba && component == 3;
        const double unit = type_ == TrackType::Orientation ? quaternionPerDegree : 1;
        ModifiedSignal signal{[curves = curves_, clock = clock_, component](Ticks time) {
            return curves->valueAt(clock(time))[component];
        }};
        for (const Modifier& modifier : modifiers_)
            signal = applyModifier(modifier, std::move(signal), component, isOpacity ? 0 : unit,
                                   clock_.loop);
        modified_.push_back(std::move(signal));
    }
}

Ticks Track::Clock::operator()(Ticks time) const {
    return loop ? loop->lap.begin + toTicks(toSeconds(time - loop->lap.begin) * pace) : time;
}

Track Track::repeating(const Loop& loop, double pace) const {
    Track copy = *this;
    copy.clock_ = {loop, pace};
    copy.stackModifiers();
    return copy;
}

glm::dvec4 Track::valueAt(Ticks time) const {
    if (modified_.empty())
        return keyedValueAt(time);

    time = clock_.loop ? clock_.loop->fold(time) : time;
    glm::dvec4 value(0);
    for (int component = 0; component < width(); ++component)
        value[component] = modified_[component].signal(time);
    return type_ == TrackType::Orientation ? toComponents(glm::normalize(fromComponents(value)))
                                           : value;
}

glm::dvec4 Track::keyedValueAt(Ticks time) const {
    time = clock_.loop ? clock_(clock_.loop->fold(time)) : time;

    // The round trip through Oklab loses precision, so a key's own colour is returned directly.
    const Key* key = type_ == TrackType::Rgba ? keyAt(time) : nullptr;
    return key ? key->value : curves_->valueAt(time);
}

const Curve* Track::plainCurve() const {
    return type_ == TrackType::Number && modifiers_.empty() && !clock_.loop ? &curves_->number()
                                                                            : nullptr;
}

const Key* Track::keyAt(Ticks time) const {
    const Key& key = keys_[keyIndexAt(keys_, time)];
    return key.time == time ? &key : nullptr;
}

Curve::Handles Track::handles(std::size_t index) const {
    return curves_->number().handles(index);
}

Track Track::withValue(Ticks time, const glm::dvec4& value) const {
    const Key& previous = keys_[keyIndexAt(keys_, time)];
    Key key =
        previous.time == time ? previous : Key{time, {}, previous.interpolation, previous.easing};
    key.value = value;

    std::vector<Key> keys = keys_;
    keys.push_back(key);
    return withKeys(std::move(keys));
}

bool Track::operator==(const Track& other) const {
    return type_ == other.type_ && keys_ == other.keys_ && ends_ == other.ends_ &&
           modifiers_ == other.modifiers_;
}

Ticks firstDifference(const Track& a, const Track& b) {
    if (&a == &b || a == b)
        return never;
    return a.modifiers() == b.modifiers() ? firstKeyedDifference(a, b) - a.lookAhead() : always;
}

} // namespace ember
