#include "model/track.h"

#include "algo/color.h"

#include <algorithm>

namespace ember {
namespace {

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

} // namespace

Track::Track(TrackType type, std::vector<Key> keys, Ends ends)
    : type_(type), keys_(inTimeOrder(std::move(keys))), ends_(ends) {
    for (Key& key : keys_) {
        if (type == TrackType::Switch)
            key.interpolation = {Method::Step};
        const bool placedByHand = key.handleType >= HandleType::Aligned;
        if (type != TrackType::Number && placedByHand)
            key.handleType = HandleType::AutoClamped;
        if (type != TrackType::Number || !placedByHand)
            key.in = key.out = std::nullopt;
    }

    if (type == TrackType::Orientation)
        orientation_.emplace(keys_, ends);
    else if (type == TrackType::Rgba)
        curves_ = oklabCurves(keys_, ends);
    else
        curves_.emplace_back(keys_, ends);
}

glm::dvec4 Track::valueAt(Ticks time) const {
    if (orientation_)
        return toComponents(orientation_->valueAt(time));
    if (type_ != TrackType::Rgba)
        return {curves_[0].valueAt(time), 0, 0, 0};

    // The trip through Oklab rounds, so a key's own colour is returned untouched.
    if (const Key* key = keyAt(time))
        return key->value;
    return fromOklab({curves_[0].valueAt(time), curves_[1].valueAt(time), curves_[2].valueAt(time),
                      curves_[3].valueAt(time)});
}

const Key* Track::keyAt(Ticks time) const {
    const Key& key = keys_[keyIndexAt(keys_, time)];
    return key.time == time ? &key : nullptr;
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
    return type_ == other.type_ && keys_ == other.keys_ && ends_ == other.ends_;
}

Ticks firstDifference(const Track& a, const Track& b) {
    if (&a == &b || a == b)
        return never;

    const std::vector<Key>& keys = a.keys();
    const std::size_t alike =
        std::mismatch(keys.begin(), keys.end(), b.keys().begin(), b.keys().end()).first -
        keys.begin();

    // Before its first key, a curve that does not hold may depend on any of them.
    if (alike == 0 || a.ends().before != End::Hold || b.ends().before != End::Hold)
        return always;

    // A seam ties the first key's tangent to the last keys.
    if (a.ends().joinsSeam() || b.ends().joinsSeam())
        return keys.front().time;

    // A key's automatic tangent looks at the next key, and shapes the segment before it.
    const bool reachesBack = alike >= 2 && keys[alike - 2].interpolation.usesTangents();
    return keys[alike - (reachesBack ? 2 : 1)].time;
}

} // namespace ember
