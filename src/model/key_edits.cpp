#include "model/key_edits.h"

#include <algorithm>

namespace ember {
namespace {

Curve::Handles handlesOf(const Track& track, const Key& key) {
    return track.handles(keyIndexAt(track.keys(), key.time));
}

/// `follower` rotated to point away from `leader`, keeping its extent in time.
Handle opposite(const Handle& follower, const Handle& leader) {
    return leader.x == 0 ? follower : leader * (follower.x / leader.x);
}

} // namespace

const Channel* findChannel(const Document& document, const TrackRef& track) {
    const Object* object = document.find(track.object);
    if (!object)
        return nullptr;
    const auto found = object->channels().find(track.path);
    return found == object->channels().end() ? nullptr : &found->second;
}

std::set<Ticks> timesOf(const Track& track) {
    std::set<Ticks> times;
    for (const Key& key : track.keys())
        times.insert(times.end(), key.time);
    return times;
}

std::size_t countOf(const KeySelection& keys) {
    std::size_t count = 0;
    for (const auto& [track, times] : keys)
        count += times.size();
    return count;
}

Interval spanOf(const KeySelection& keys) {
    Interval span{never, always};
    for (const auto& [track, times] : keys)
        span = {std::min(span.begin, *times.begin()), std::max(span.end, *times.rbegin())};
    return span;
}

void limitKey(Key& key, const Slot& slot) {
    const Ticks furthest = toTicks(longestSeconds);
    key.time = std::clamp(key.time, -furthest, furthest);
    key.value = slot.toKey(slot.fromKey(key.value));
    for (std::optional<Handle>* handle : {&key.in, &key.out}) {
        if (*handle)
            *handle = glm::clamp(**handle, -largestHandle, largestHandle);
    }
}

std::optional<FoundKey> firstKey(const Document& document, const KeySelection& keys) {
    const Channel* channel = keys.empty() ? nullptr : findChannel(document, keys.begin()->first);
    const Key* key = channel ? channel->track->keyAt(*keys.begin()->second.begin()) : nullptr;
    return key ? std::optional(FoundKey{channel, key}) : std::nullopt;
}

void insertKeys(Object& object, const Slot& slot, Ticks time) {
    const Object frozen = object.frozenAt(time);
    for (const Slot& channel : slot.channels())
        setKey(object, channel, time, frozen.value(channel));
}

void setKey(Object& object, const Slot& channel, Ticks time, const Value& value) {
    const glm::dvec4 keyed = channel.toKey(value);
    if (const Track* track = object.track(channel.path())) {
        object.setTrack(channel, track->withValue(time, keyed));
        return;
    }
    std::vector<Key> keys{{time, keyed}};
    if (channel.property().startsOff && time > 0 && value.as<bool>())
        keys.insert(keys.begin(), {0, channel.toKey(false)});
    object.setTrack(channel, Track(channel.trackType().value(), keys));
}

void removeKeys(Document& document, const KeySelection& keys) {
    for (const auto& entry : existingKeys(document, keys)) {
        const Channel channel = *findChannel(document, entry.first);
        std::vector<Key> kept = channel.track->keys();
        std::erase_if(kept, [&](const Key& key) { return entry.second.contains(key.time); });
        document.modify(entry.first.object, [&](Object& object) {
            if (kept.empty())
                removeTracks(object, channel.slot, *entry.second.begin());
            else
                object.setTrack(channel.slot, channel.track->withKeys(kept));
        });
    }
}

void removeTracks(Object& object, const Slot& slot, Ticks time) {
    const std::map<std::string, Channel> channels = object.channels();
    for (const auto& [path, channel] : channels) {
        if (channel.slot.isWithin(slot)) {
            object.setValue(channel.slot, channel.slot.fromKey(channel.track->keyedValueAt(time)));
            object.removeTrack(path);
        }
    }
}

KeySelection changeKeys(Document& document, const KeySelection& keys, const KeyChange& change,
                        bool keepOriginals) {
    KeySelection result;
    for (const auto& [ref, times] : existingKeys(document, keys)) {
        const Channel channel = *findChannel(document, ref);
        std::vector<Key> all;
        std::vector<Key> changed;
        for (Key key : channel.track->keys()) {
            const bool chosen = times.contains(key.time);
            if (!chosen || keepOriginals)
                all.push_back(key);
            if (chosen) {
                change(key, ref, *channel.track);
                limitKey(key, channel.slot);
                result[ref].insert(key.time);
                changed.push_back(key);
            }
        }
        all.insert(all.end(), changed.begin(), changed.end());
        document.modify(ref.object, [&](Object& object) {
            object.setTrack(channel.slot, channel.track->withKeys(all));
        });
    }
    return result;
}

void changeTracks(Document& document, const KeySelection& keys,
                  const std::function<Track(const Channel&)>& change) {
    for (const auto& [ref, times] : existingKeys(document, keys)) {
        const Channel channel = *findChannel(document, ref);
        document.modify(ref.object,
                        [&](Object& object) { object.setTrack(channel.slot, change(channel)); });
    }
}

void scaleTime(Key& key, Ticks pivot, double factor) {
    key.time = pivot + toTicks(toSeconds(key.time - pivot) * factor);
    for (std::optional<Handle>* handle : {&key.in, &key.out}) {
        if (*handle)
            (*handle)->x *= factor;
    }
}

void setHandleType(Document& document, const KeySelection& keys, HandleType type) {
    changeKeys(document, keys, [type](Key& key, const TrackRef&, const Track& track) {
        key.handleType = type;
        if (track.type() != TrackType::Number)
            return;
        const Curve::Handles& now = handlesOf(track, key);
        key.out = now.out;
        key.in = type == HandleType::Aligned ? opposite(now.in, now.out) : now.in;
    });
}

void moveHandle(Document& document, const TrackRef& track, Ticks time, bool out, Handle handle,
                bool breakTangent) {
    constexpr double shortestReach = 1e-3;
    handle.x = out ? std::max(handle.x, shortestReach) : std::min(handle.x, -shortestReach);
    changeKeys(document, {{track, {time}}}, [&](Key& key, const TrackRef&, const Track& held) {
        const bool free = breakTangent || key.handleType == HandleType::Free;
        const Handle other = out ? handlesOf(held, key).in : handlesOf(held, key).out;
        key.handleType = free ? HandleType::Free : HandleType::Aligned;
        (out ? key.out : key.in) = handle;
        (out ? key.in : key.out) = free ? other : opposite(other, handle);
    });
}

KeySelection existingKeys(const Document& document, const KeySelection& keys) {
    KeySelection existing;
    for (const auto& [ref, times] : keys) {
        const Channel* channel = findChannel(document, ref);
        for (const Ticks time : times) {
            if (channel && channel->track->keyAt(time))
                existing[ref].insert(time);
        }
    }
    return existing;
}

} // namespace ember
