#include "model/curve_edits.h"

#include <algorithm>

namespace ember {
namespace {

Interpolation mirrored(Interpolation interpolation) {
    if (interpolation.isEasing() && interpolation.ease != Ease::InOut)
        interpolation.ease = interpolation.ease == Ease::In ? Ease::Out : Ease::In;
    return interpolation;
}

std::optional<Handle> mirrored(const std::optional<Handle>& handle) {
    return handle ? std::optional(Handle(-handle->x, handle->y)) : std::nullopt;
}

double gapBetween(TrackType type, const glm::dvec4& a, const glm::dvec4& b) {
    if (type == TrackType::Orientation)
        return degreesBetween(fromComponents(a), fromComponents(b));
    const glm::dvec4 gap = glm::abs(a - b);
    return std::max({gap.x, gap.y, gap.z, gap.w});
}

/// The key to restore between the kept keys `from` and `to`: the one nearest to the largest error.
/// Nothing if the error is within `tolerance`.
std::optional<std::size_t> worstKeyBetween(const Track& original, const Track& reduced,
                                           std::size_t from, std::size_t to, double tolerance) {
    constexpr int samplesPerSegment = 8;
    const std::vector<Key>& keys = original.keys();
    std::optional<std::size_t> worst;
    for (std::size_t i = from; i < to; ++i) {
        for (int sample = 0; sample < samplesPerSegment; ++sample) {
            const Ticks time =
                keys[i].time + (keys[i + 1].time - keys[i].time) * sample / samplesPerSegment;
            const double gap = gapBetween(original.type(), original.keyedValueAt(time),
                                          reduced.keyedValueAt(time));
            if (gap > tolerance) {
                tolerance = gap;
                worst = 2 * sample < samplesPerSegment ? i : i + 1;
            }
        }
    }
    return worst;
}

Track retimed(const Channel& channel, double factor, const std::optional<Rate>& grid) {
    std::vector<Key> keys = channel.track->keys();
    for (Key& key : keys) {
        scaleTime(key, 0, factor);
        if (grid)
            key.time = grid->snap(key.time);
        limitKey(key, channel.slot);
    }

    std::vector<Modifier> modifiers = channel.track->modifiers();
    for (Modifier& modifier : modifiers) {
        for (const Property& property : modifierProperties()) {
            if (property.timePower != 0 && property.appliesTo(&modifier))
                property.set(&modifier,
                             property.retimed(property.get(&modifier).as<double>(), factor));
        }
    }
    return {channel.track->type(), std::move(keys), channel.track->ends(), std::move(modifiers)};
}

void retimeObject(Object& object, double factor, const std::optional<Rate>& grid) {
    for (const Slot& slot : slotsOfType(object, ValueType::Number)) {
        if (slot.property().timePower != 0)
            object.setValue(slot, slot.property().retimed(object.value(slot).as<double>(), factor));
    }
    const std::map<std::string, Channel> channels = object.channels();
    for (const auto& [path, channel] : channels)
        object.setTrack(channel.slot, retimed(channel, factor, grid));
}

} // namespace

KeySelection reverseKeys(Document& document, const KeySelection& chosen) {
    const KeySelection keys = existingKeys(document, chosen);
    const Interval span = spanOf(keys);
    return changeKeys(document, keys, [&](Key& key, const TrackRef& ref, const Track& track) {
        // A segment's interpolation passes to the key that now begins it.
        const std::set<Ticks>& times = keys.at(ref);
        const Key& giver = *track.keyAt(
            *std::prev(key.time == *times.begin() ? times.end() : times.find(key.time)));
        key.interpolation =
            key.time == *times.begin() ? giver.interpolation : mirrored(giver.interpolation);
        key.easing = giver.easing;
        key.in = mirrored(std::exchange(key.out, mirrored(key.in)));
        key.time = span.begin + span.end - key.time;
    });
}

Track bakeModifiers(const Channel& channel, std::size_t count, Rate frames, Interval range) {
    const std::vector<Modifier>& all = channel.track->modifiers();
    const auto split = all.begin() + static_cast<long>(count);
    const Track source = channel.track->withModifiers({all.begin(), split});
    const bool steps =
        count > 0 && all[count - 1].enabled && all[count - 1].type == Modifier::Type::Stepped;

    std::vector<Key> keys;
    const std::int64_t last = frames.indexAt(range.end);
    for (std::int64_t frame = frames.indexAt(range.begin); frame <= last; ++frame) {
        Key key{frames.timeOf(frame),
                source.valueAt(frames.timeOf(frame)),
                {steps ? Method::Step : Method::Bezier}};
        limitKey(key, channel.slot);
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
    const std::vector<Key>& keys = track.keys();
    std::set<std::size_t> kept{0, keys.size() - 1};
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (!removable.contains(keys[i].time))
            kept.insert(i);
    }

    while (true) {
        std::vector<Key> fewer;
        std::transform(kept.begin(), kept.end(), std::back_inserter(fewer),
                       [&](std::size_t i) { return keys[i]; });
        Track reduced = track.withKeys(std::move(fewer));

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
    const Slot rotation = *Slot::find(object.kind(), "rotation");
    std::map<Ticks, glm::dvec3> angles;
    for (const Slot& channel : rotation.channels()) {
        if (const Track* track = object.track(channel.path())) {
            for (const Key& key : track->keys())
                angles[key.time] = object.valueAt(rotation, key.time).as<glm::dvec3>();
        }
    }

    bool changed = false;
    const glm::dvec3* previous = nullptr;
    for (auto& [time, degrees] : angles) {
        const glm::dvec3 nearest =
            previous ? toEulerDegrees(fromEulerDegrees(degrees), *previous) : degrees;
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
            setKey(object, rotation.child(axis), time, rotation.property().limited(degrees[axis]));
    }
}

void retimeScene(Document& document, double factor, bool snaps) {
    const std::optional<Rate> grid =
        snaps && factor != 1 ? std::optional(document.settings().frames()) : std::nullopt;
    const auto retime = [&](Object& object) { retimeObject(object, factor, grid); };
    document.modify(sceneId, [&](Object& scene) {
        retime(scene);
        for (Marker& marker : scene.stored<SceneSettings>().markers)
            marker.time = grid ? toSeconds(grid->snap(toTicks(marker.time))) : marker.time;
    });
    for (std::size_t i = 0; i < document.objects().size(); ++i)
        document.modify(ObjectId(document.objects()[i]->id), retime);
}

std::vector<CopiedTrack> copyKeys(const Document& document, const KeySelection& keys) {
    const Ticks earliest = spanOf(keys).begin;
    std::vector<CopiedTrack> copied;
    for (const auto& [ref, times] : existingKeys(document, keys)) {
        const Track& track = *findChannel(document, ref)->track;
        copied.push_back({ref, track.type(), {}});
        for (const Ticks time : times)
            copied.back().keys.emplace_back(*track.keyAt(time)).time -= earliest;
    }
    return copied;
}

std::set<Ticks> pasteKeys(Document& document, const CopiedTrack& copied, const TrackRef& target,
                          Ticks time) {
    const Object* object = document.follow(target.object);
    if (!object)
        return {};
    const Result<Slot> slot = Slot::find(object->kind(), target.path);
    if (!slot || !object->has(*slot) || slot->trackType() != copied.type)
        return {};

    const Track* track = object->track(target.path);
    std::vector<Key> keys = track ? track->keys() : std::vector<Key>();
    std::set<Ticks> times;
    for (Key key : copied.keys) {
        key.time += time;
        limitKey(key, *slot);
        times.insert(key.time);
        keys.push_back(key);
    }
    const Track pasted = track ? track->withKeys(keys) : Track(copied.type, keys);
    document.modify(target.object, [&](Object& changed) { changed.setTrack(*slot, pasted); });
    return times;
}

} // namespace ember
