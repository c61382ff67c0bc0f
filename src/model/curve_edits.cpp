#include "model/curve_edits.h"

#include <algorithm>

namespace ember::model {
namespace {

curves::Interpolation mirrored(curves::Interpolation interpolation) {
    if (interpolation.isEasing() && interpolation.ease != curves::EaseDirection::InOut)
        interpolation.ease = interpolation.ease == curves::EaseDirection::In
                                 ? curves::EaseDirection::Out
                                 : curves::EaseDirection::In;
    return interpolation;
}

std::optional<curves::TangentHandle> mirrored(const std::optional<curves::TangentHandle>& handle) {
    return handle ? std::optional(curves::TangentHandle(-handle->x, handle->y)) : std::nullopt;
}

double keyValueDistance(TrackType type, const glm::dvec4& a, const glm::dvec4& b) {
    if (type == TrackType::Orientation)
        return geometry::degreesBetween(geometry::fromComponents(a), geometry::fromComponents(b));
    const glm::dvec4 difference = glm::abs(a - b);
    return std::max({difference.x, difference.y, difference.z, difference.w});
}

/// The key to restore between the kept keys `from` and `to`: the one nearest to the largest error.
/// Nothing if the error is within `tolerance`.
std::optional<std::size_t> worstKeyBetween(const Track& original, const Track& reduced,
                                           std::size_t from, std::size_t to, double tolerance) {
    constexpr int samplesPerSegment = 8;
    const curves::KeyList& keys = original.keys();
    std::optional<std::size_t> worst;
    for (std::size_t i = from; i < to; ++i) {
        for (int sample = 0; sample < samplesPerSegment; ++sample) {
            const Ticks time =
                keys[i].time + (keys[i + 1].time - keys[i].time) * sample / samplesPerSegment;
            const double difference = keyValueDistance(original.type(), original.keyedValueAt(time),
                                                       reduced.keyedValueAt(time));
            if (difference > tolerance) {
                tolerance = difference;
                worst = 2 * sample < samplesPerSegment ? i : i + 1;
            }
        }
    }
    return worst;
}

Track retimed(const Channel& channel, double factor, const std::optional<Rate>& snapRate) {
    std::vector<curves::Key> keys = channel.track->keys().toVector();
    for (curves::Key& key : keys) {
        scaleKeyTime(key, 0, factor);
        if (snapRate)
            key.time = snapRate->snap(key.time);
        clampKey(key, channel.propertyPath);
    }

    std::vector<Modifier> modifiers = channel.track->modifiers();
    for (Modifier& modifier : modifiers) {
        for (const Property& property : modifierProperties()) {
            if (property.timeExponent != 0 && property.appliesTo(&modifier))
                property.set(&modifier,
                             property.retimed(property.get(&modifier).as<double>(), factor));
        }
    }
    return {channel.track->type(), std::move(keys), channel.track->extrapolation(),
            std::move(modifiers)};
}

void retimeObject(Object& object, double factor, const std::optional<Rate>& snapRate) {
    retimeValues(object, factor);
    const std::map<std::string, Channel> channels = object.channels();
    for (const auto& [path, channel] : channels)
        object.setTrack(channel.propertyPath, retimed(channel, factor, snapRate));
}

} // namespace

KeySelection reverseKeys(Document& document, const KeySelection& selection) {
    const KeySelection keys = existingKeys(document, selection);
    const Interval span = timeSpanOf(keys);
    return changeKeys(
        document, keys, [&](curves::Key& key, const TrackRef& ref, const Track& track) {
            // A segment's interpolation passes to the key that now begins it.
            const std::set<Ticks>& times = keys.at(ref);
            const curves::Key donor =
                track
                    .keyAt(
                        *std::prev(key.time == *times.begin() ? times.end() : times.find(key.time)))
                    .value();
            key.interpolation =
                key.time == *times.begin() ? donor.interpolation : mirrored(donor.interpolation);
            key.easing = donor.easing;
            key.in = mirrored(std::exchange(key.out, mirrored(key.in)));
            key.time = span.begin + span.end - key.time;
        });
}

Track bakeModifiers(const Channel& channel, std::size_t count, Rate frames, Interval range) {
    const std::vector<Modifier>& all = channel.track->modifiers();
    const auto split = all.begin() + static_cast<std::ptrdiff_t>(count);
    const Track source = channel.track->withModifiers({all.begin(), split});
    const bool steps =
        count > 0 && all[count - 1].enabled && all[count - 1].type == Modifier::Type::Stepped;

    std::vector<curves::Key> keys;
    const std::int64_t last = frames.indexAt(range.end);
    for (std::int64_t frame = frames.indexAt(range.begin); frame <= last; ++frame) {
        curves::Key key{
            frames.timeOf(frame),
            source.valueAt(frames.timeOf(frame)),
            {steps ? curves::InterpolationMethod::Step : curves::InterpolationMethod::Bezier}};
        clampKey(key, channel.propertyPath);
        const auto repeats = [&](std::size_t back) {
            return keys.size() >= back && keys[keys.size() - back].value == key.value;
        };
        if (steps && repeats(1))
            continue;
        if (repeats(1) && repeats(2))
            keys.pop_back();
        keys.push_back(key);
    }
    return {source.type(), std::move(keys), {}, {split, all.end()}};
}

Track reduceKeys(const Track& track, const std::set<Ticks>& removable, double tolerance) {
    const curves::KeyList& keys = track.keys();
    std::set<std::size_t> kept{0, keys.size() - 1};
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (!removable.contains(keys[i].time))
            kept.insert(i);
    }

    while (true) {
        std::vector<curves::Key> keptKeys;
        std::transform(kept.begin(), kept.end(), std::back_inserter(keptKeys),
                       [&](std::size_t i) { return keys[i]; });
        Track reduced = track.withKeys(std::move(keptKeys));

        std::set<std::size_t> restored;
        for (auto to = std::next(kept.begin()); to != kept.end(); ++to) {
            const std::size_t from = *std::prev(to);
            const std::optional<std::size_t> worst =
                worstKeyBetween(track, reduced, from, *to, tolerance);
            if (worst && *to > from + 1) {
                restored.insert(std::clamp(*worst, from + 1, *to - 1));
            } else if (worst) {
                // No key is missing here, so a tangent has changed because an outer neighbour was
                // removed.
                restored.insert(
                    {from == 0 ? keys.size() - 2 : from - 1, *to + 1 == keys.size() ? 1 : *to + 1});
            }
        }

        const std::size_t before = kept.size();
        kept.merge(restored);
        if (kept.size() == before)
            return reduced;
    }
}

void filterEulerAngles(Object& object) {
    const PropertyPath rotation = *PropertyPath::find(object.kind(), "rotation");
    std::map<Ticks, glm::dvec3> angles;
    for (const PropertyPath& channel : rotation.channels()) {
        if (const Track* track = object.track(channel.path())) {
            for (const curves::Key& key : track->keys())
                angles[key.time] = object.valueAt(rotation, key.time).as<glm::dvec3>();
        }
    }

    bool changed = false;
    const glm::dvec3* previous = nullptr;
    for (auto& [time, degrees] : angles) {
        const glm::dvec3 nearest =
            previous ? geometry::toEulerDegrees(geometry::fromEulerDegrees(degrees), *previous)
                     : degrees;
        if (glm::distance(nearest, degrees) > 1e-4) {
            degrees = glm::round(nearest * 1e6) / 1e6;
            changed = true;
        }
        previous = &degrees;
    }
    if (!changed)
        return;

    // A flip changes all three angles together, so each needs a key wherever any has one.
    for (const auto& [time, degrees] : angles) {
        for (int axis = 0; axis < 3; ++axis)
            setKey(object, rotation.child(axis), time, rotation.property().clamped(degrees[axis]));
    }
}

void retimeScene(Document& document, double factor, bool snapToFrames) {
    const std::optional<Rate> snapRate =
        snapToFrames && factor != 1 ? std::optional(document.settings().frameRate()) : std::nullopt;
    const auto retime = [&](Object& object) { retimeObject(object, factor, snapRate); };
    document.modify(sceneId, [&](Object& scene) {
        retime(scene);
        for (Marker& marker : scene.stored<SceneSettings>().markers)
            marker.time = snapRate ? toSeconds(snapRate->snap(toTicks(marker.time))) : marker.time;
        for (Cut& cut : scene.stored<SceneSettings>().cuts)
            cut.time = snapRate ? toSeconds(snapRate->snap(toTicks(cut.time))) : cut.time;
    });
    for (std::size_t i = 0; i < document.objects().size(); ++i)
        document.modify(ObjectId(document.objects()[i]->id), retime);
}

void retimeValues(Object& object, double factor) {
    for (const PropertyPath& propertyPath : propertyPathsOfType(object, ValueType::Number)) {
        if (propertyPath.property().timeExponent != 0)
            object.setValue(propertyPath, propertyPath.property().retimed(
                                              object.value(propertyPath).as<double>(), factor));
    }
}

std::vector<CopiedTrack> copyKeys(const Document& document, const KeySelection& keys) {
    const Ticks earliest = timeSpanOf(keys).begin;
    std::vector<CopiedTrack> copied;
    for (const auto& [ref, times] : existingKeys(document, keys)) {
        const Track& track = *findChannel(document, ref)->track;
        copied.push_back({ref, track.type(), {}});
        for (const Ticks time : times)
            copied.back().keys.emplace_back(track.keyAt(time).value()).time -= earliest;
    }
    return copied;
}

std::set<Ticks> pasteKeys(Document& document, const CopiedTrack& copied, const TrackRef& target,
                          Ticks time) {
    const Object* object = document.find(target.object);
    if (!object)
        return {};
    const Result<PropertyPath> propertyPath = PropertyPath::find(object->kind(), target.path);
    if (!propertyPath || !object->has(*propertyPath) || propertyPath->trackType() != copied.type)
        return {};

    const Track* track = object->track(target.path);
    std::vector<curves::Key> keys = track ? track->keys().toVector() : std::vector<curves::Key>();
    std::set<Ticks> times;
    for (curves::Key key : copied.keys) {
        key.time += time;
        clampKey(key, *propertyPath);
        times.insert(key.time);
        keys.push_back(key);
    }
    const Track pasted = track ? track->withKeys(keys) : Track(copied.type, keys);
    document.modify(target.object,
                    [&](Object& changed) { changed.setTrack(*propertyPath, pasted); });
    return times;
}

KeySelection snapKeysToFrames(Document& document, const KeySelection& selection) {
    const Rate frames = document.settings().frameRate();
    KeySelection crowded;
    for (const auto& [track, times] : selection) {
        std::map<Ticks, Ticks> nearest;
        for (const Ticks time : times) {
            const Ticks frame = frames.snap(time);
            const auto [kept, isFirst] = nearest.try_emplace(frame, time);
            if (!isFirst)
                crowded[track].insert(std::abs(time - frame) < std::abs(kept->second - frame)
                                          ? std::exchange(kept->second, time)
                                          : time);
        }
    }
    removeKeys(document, crowded);
    return changeKeys(document, selection, [&](curves::Key& key, const TrackRef&, const Track&) {
        key.time = frames.snap(key.time);
    });
}

KeySelection insertBreakdowns(Document& document, const std::set<TrackRef>& tracks, Ticks time,
                              double amount) {
    KeySelection inserted;
    for (const TrackRef& ref : tracks) {
        const Channel* found = findChannel(document, ref);
        if (!found || found->track->type() == TrackType::Discrete)
            continue;
        const Channel channel = *found;
        const curves::KeyList& keys = channel.track->keys();
        if (keys.front().time >= time || keys.back().time <= time)
            continue;

        const glm::dvec4 from = keys[keys.indexAt(time - 1)].value;
        const glm::dvec4 to = keys[keys.indexAt(time) + 1].value;
        const glm::dvec4 value =
            channel.track->type() == TrackType::Orientation
                ? geometry::toComponents(geometry::slerp(geometry::fromComponents(from),
                                                         geometry::fromComponents(to), amount))
                : glm::mix(from, to, amount);
        document.modify(ref.object, [&](Object& object) {
            setKey(object, channel.propertyPath, time, channel.propertyPath.fromKey(value));
        });
        inserted[ref] = {time};
    }
    return inserted;
}

} // namespace ember::model
