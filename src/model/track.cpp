#include "model/track.h"

#include "algo/curves/orientation_curve.h"
#include "algo/image/color.h"

#include <algorithm>

namespace ember::model {
namespace {

/// The change in a quaternion's components for a rotation of one degree.
constexpr double quaternionPerDegree = glm::pi<double>() / 360;

std::vector<curves::Key> sortedUniqueKeys(std::vector<curves::Key> keys) {
    std::stable_sort(keys.begin(), keys.end(),
                     [](const curves::Key& a, const curves::Key& b) { return a.time < b.time; });
    const auto kept =
        std::unique(keys.rbegin(), keys.rend(),
                    [](const curves::Key& a, const curves::Key& b) { return a.time == b.time; });
    keys.erase(keys.begin(), kept.base());
    return keys;
}

std::vector<curves::Curve> oklabCurves(const std::vector<curves::Key>& keys,
                                       curves::Extrapolation extrapolation) {
    std::vector<curves::Key> lab = keys;
    for (curves::Key& key : lab)
        key.value = image::toOklab(key.value);

    std::vector<curves::Curve> curves;
    std::vector<curves::Key> channel = lab;
    for (int component = 0; component < 4; ++component) {
        for (std::size_t i = 0; i < lab.size(); ++i)
            channel[i].value.x = lab[i].value[component];
        curves.emplace_back(channel, extrapolation);
    }
    return curves;
}

Ticks firstKeyedDifference(const Track& a, const Track& b) {
    const curves::KeyList& keys = a.keys();
    const std::size_t equalCount = keys.commonPrefixWith(b.keys());

    // Unless a curve holds before its first key, its values there may depend on any key.
    if (equalCount == 0 || a.extrapolation().before != curves::ExtrapolationMode::Hold ||
        b.extrapolation().before != curves::ExtrapolationMode::Hold)
        return distantPast;

    // In a cyclic curve, the first key's tangent depends on the last keys.
    if (a.extrapolation().isCyclic() || b.extrapolation().isCyclic())
        return keys.front().time;

    // A key's automatic tangent looks at the next key, and shapes the segment before it.
    const bool affectsPreviousSegment =
        equalCount >= 2 && keys[equalCount - 2].interpolation.usesTangents();
    return keys[equalCount - (affectsPreviousSegment ? 2 : 1)].time;
}

} // namespace

/// The keys compiled for evaluation.
class Track::Curves {
public:
    Curves(TrackType type, const curves::KeyList& keys, curves::Extrapolation extrapolation) {
        if (type == TrackType::Orientation)
            orientation_.emplace(keys.toVector(), extrapolation);
        else if (type == TrackType::Rgba)
            scalars_ = oklabCurves(keys.toVector(), extrapolation);
        else
            scalars_.emplace_back(keys, extrapolation);
    }

    glm::dvec4 valueAt(Ticks time) const {
        if (orientation_)
            return geometry::toComponents(orientation_->valueAt(time));
        if (scalars_.size() == 1)
            return {scalars_[0].valueAt(time), 0, 0, 0};
        return image::fromOklab({scalars_[0].valueAt(time), scalars_[1].valueAt(time),
                                 scalars_[2].valueAt(time), scalars_[3].valueAt(time)});
    }

    const curves::Curve& scalarCurve() const { return scalars_.front(); }

private:
    std::vector<curves::Curve> scalars_;
    std::optional<curves::OrientationCurve> orientation_;
};

Track::Track(TrackType type, std::vector<curves::Key> keys, curves::Extrapolation extrapolation,
             std::vector<Modifier> modifiers)
    : type_(type), extrapolation_(extrapolation), modifiers_(std::move(modifiers)) {
    keys = sortedUniqueKeys(std::move(keys));
    for (curves::Key& key : keys) {
        if (type == TrackType::Discrete)
            key.interpolation = {curves::InterpolationMethod::Step};
        const bool hasManualHandles = key.handleType >= curves::HandleType::Aligned;
        if (type != TrackType::Number && key.handleType >= curves::HandleType::Vector)
            key.handleType = curves::HandleType::AutoClamped;
        if (type != TrackType::Number || !hasManualHandles)
            key.in = key.out = std::nullopt;
    }
    keys_ = keys;
    curves_ = std::make_shared<const Curves>(type, keys_, extrapolation);
    rebuildModifierStack();
}

void Track::rebuildModifierStack() {
    modifiedSignals_.clear();
    for (int component = 0; component < componentCount() && !modifiers_.empty(); ++component) {
        // Noise leaves a colour's opacity alone.
        const bool isOpacity = type_ == TrackType::Rgba && component == 3;
        const double amplitudeScale = type_ == TrackType::Orientation ? quaternionPerDegree : 1;
        ModifiedSignal signal{[curves = curves_, timeMap = timeMap_, component](Ticks time) {
            return curves->valueAt(timeMap(time))[component];
        }};
        for (const Modifier& modifier : modifiers_)
            signal = applyModifier(modifier, std::move(signal), component,
                                   isOpacity ? 0 : amplitudeScale, timeMap_.loop);
        modifiedSignals_.push_back(std::move(signal));
    }
}

Ticks Track::TimeMap::operator()(Ticks time) const {
    return loop ? loop->period.begin + toTicks(toSeconds(time - loop->period.begin) * speedScale)
                : time;
}

Track Track::looped(const Loop& loop, double speedScale) const {
    Track copy = *this;
    copy.timeMap_ = {loop, speedScale};
    copy.rebuildModifierStack();
    return copy;
}

glm::dvec4 Track::valueAt(Ticks time) const {
    if (modifiedSignals_.empty())
        return keyedValueAt(time);

    time = timeMap_.loop ? timeMap_.loop->wrap(time) : time;
    glm::dvec4 value(0);
    for (int component = 0; component < componentCount(); ++component)
        value[component] = modifiedSignals_[component].signal(time);
    return type_ == TrackType::Orientation
               ? geometry::toComponents(glm::normalize(geometry::fromComponents(value)))
               : value;
}

glm::dvec4 Track::keyedValueAt(Ticks time) const {
    if (function_)
        return function_->valueAt(time);
    time = timeMap_.loop ? timeMap_(timeMap_.loop->wrap(time)) : time;

    // The round trip through Oklab loses precision, so a key's own colour is returned directly.
    if (type_ != TrackType::Rgba)
        return curves_->valueAt(time);
    const std::optional<curves::Key> key = keyAt(time);
    return key ? key->value : curves_->valueAt(time);
}

const curves::Curve* Track::unmodifiedCurve() const {
    return type_ == TrackType::Number && modifiers_.empty() && !timeMap_.loop && !function_
               ? &curves_->scalarCurve()
               : nullptr;
}

std::optional<curves::Key> Track::keyAt(Ticks time) const {
    if (function_)
        return std::nullopt;
    const std::size_t index = keys_.indexAt(time);
    return keys_.points()[index].time == time ? std::optional(keys_[index]) : std::nullopt;
}

curves::Curve::Handles Track::handles(std::size_t index) const {
    return curves_->scalarCurve().handles(index);
}

Track Track::withValue(Ticks time, const glm::dvec4& value) const {
    const curves::Key previous = keys_[keys_.indexAt(time)];
    curves::Key key = previous.time == time
                          ? previous
                          : curves::Key{time, {}, previous.interpolation, previous.easing};
    key.value = value;

    std::vector<curves::Key> keys = keys_.toVector();
    keys.push_back(key);
    return withKeys(std::move(keys));
}

bool Track::operator==(const Track& other) const {
    return type_ == other.type_ && keys_ == other.keys_ && extrapolation_ == other.extrapolation_ &&
           modifiers_ == other.modifiers_ && function_ == other.function_;
}

Ticks firstDifference(const Track& a, const Track& b) {
    if (&a == &b || a == b)
        return distantFuture;
    if (a.function() || b.function())
        return a.function() && b.function() ? a.function()->firstDifference(*b.function())
                                            : distantPast;
    return a.modifiers() == b.modifiers() ? firstKeyedDifference(a, b) - a.lookAhead()
                                          : distantPast;
}

} // namespace ember::model
