#include "model/key_edits.h"

#include <algorithm>

namespace ember::model {
namespace {

curves::Curve::Handles handlesOf(const Track& track, const curves::Key& key) {
    return track.handles(track.keys().indexAt(key.time));
}

/// `follower` rotated to point away from `leader`, keeping its extent in time.
curves::TangentHandle alignOppositeHandle(const curves::TangentHandle& follower,
                                          const curves::TangentHandle& leader) {
    return leader.x == 0 ? follower : leader * (follower.x / leader.x);
}

/// Removes one track, leaving its property at its value at `time`.
void removeChannel(Object& object, const Channel& channel, Ticks time) {
    object.setValue(channel.propertyPath,
                    channel.propertyPath.fromKey(channel.track->keyedValueAt(time)));
    object.removeTrack(channel.propertyPath.path());
}

} // namespace

const Channel* findChannel(const Document& document, const TrackRef& track) {
    const Object* object = document.find(track.object);
    if (!object)
        return nullptr;
    const auto found = object->channels().find(track.path);
    return found == object->channels().end() ? nullptr : &found->second;
}

std::set<Ticks> keyTimesOf(const Track& track) {
    std::set<Ticks> times;
    for (const curves::Key& key : track.keys())
        times.insert(times.end(), key.time);
    return times;
}

std::size_t countKeys(const KeySelection& keys) {
    std::size_t count = 0;
    for (const auto& [track, times] : keys)
        count += times.size();
    return count;
}

Interval timeSpanOf(const KeySelection& keys) {
    Interval span{distantFuture, distantPast};
    for (const auto& [track, times] : keys)
        span = {std::min(span.begin, *times.begin()), std::max(span.end, *times.rbegin())};
    return span;
}

void clampKey(curves::Key& key, const PropertyPath& propertyPath) {
    const Ticks maxTime = toTicks(maxSceneSeconds);
    key.time = std::clamp(key.time, -maxTime, maxTime);
    key.value = propertyPath.toKey(propertyPath.fromKey(key.value));
    for (std::optional<curves::TangentHandle>* handle : {&key.in, &key.out}) {
        if (*handle)
            *handle = glm::clamp(**handle, -curves::maxHandleExtent, curves::maxHandleExtent);
    }
}

std::optional<FoundKey> firstKey(const Document& document, const KeySelection& keys) {
    const Channel* channel = keys.empty() ? nullptr : findChannel(document, keys.begin()->first);
    const std::optional<curves::Key> key =
        channel ? channel->track->keyAt(*keys.begin()->second.begin()) : std::nullopt;
    return key ? std::optional(FoundKey{channel, *key}) : std::nullopt;
}

void insertKeys(Object& object, const PropertyPath& propertyPath, Ticks time) {
    const Object snapshot = object.snapshotAt(time);
    for (const PropertyPath& channel : propertyPath.channels())
        setKey(object, channel, time, snapshot.value(channel));
}

void setKey(Object& object, const PropertyPath& channel, Ticks time, const Value& value) {
    const glm::dvec4 keyed = channel.toKey(value);
    if (const Track* track = object.track(channel.path())) {
        object.setTrack(channel, track->withValue(time, keyed));
        return;
    }
    std::vector<curves::Key> keys{{time, keyed}};
    if (channel.property().isOffBeforeFirstKey && time > 0 && value.as<bool>())
        keys.insert(keys.begin(), {0, channel.toKey(false)});
    object.setTrack(channel, Track(channel.trackType().value(), keys));
}

void removeKeys(Document& document, const KeySelection& keys) {
    for (const auto& entry : existingKeys(document, keys)) {
        const Channel channel = *findChannel(document, entry.first);
        std::vector<curves::Key> kept = channel.track->keys().toVector();
        std::erase_if(kept,
                      [&](const curves::Key& key) { return entry.second.contains(key.time); });
        document.modify(entry.first.object, [&](Object& object) {
            // A colour's components keep their own tracks.
            if (kept.empty())
                removeChannel(object, channel, *entry.second.begin());
            else
                object.setTrack(channel.propertyPath, channel.track->withKeys(kept));
        });
    }
}

void removeTracks(Object& object, const PropertyPath& propertyPath, Ticks time) {
    const std::map<std::string, Channel> channels = object.channels();
    for (const auto& [path, channel] : channels) {
        if (channel.propertyPath.isWithin(propertyPath))
            removeChannel(object, channel, time);
    }
}

KeySelection changeKeys(Document& document, const KeySelection& keys, const KeyChange& change,
                        bool keepOriginals) {
    KeySelection result;
    for (const auto& [ref, times] : existingKeys(document, keys)) {
        const Channel channel = *findChannel(document, ref);
        std::vector<curves::Key> all;
        std::vector<curves::Key> changed;
        for (curves::Key key : channel.track->keys()) {
            const bool isSelected = times.contains(key.time);
            if (!isSelected || keepOriginals)
                all.push_back(key);
            if (isSelected) {
                change(key, ref, *channel.track);
                clampKey(key, channel.propertyPath);
                result[ref].insert(key.time);
                changed.push_back(key);
            }
        }
        all.insert(all.end(), changed.begin(), changed.end());
        document.modify(ref.object, [&](Object& object) {
            object.setTrack(channel.propertyPath, channel.track->withKeys(all));
        });
    }
    return result;
}

void changeTracks(Document& document, const KeySelection& keys,
                  const std::function<Track(const Channel&)>& change) {
    for (const auto& [ref, times] : existingKeys(document, keys)) {
        const Channel channel = *findChannel(document, ref);
        document.modify(ref.object, [&](Object& object) {
            object.setTrack(channel.propertyPath, change(channel));
        });
    }
}

void scaleKeyTime(curves::Key& key, Ticks pivot, double factor) {
    key.time = pivot + toTicks(toSeconds(key.time - pivot) * factor);
    for (std::optional<curves::TangentHandle>* handle : {&key.in, &key.out}) {
        if (*handle)
            (*handle)->x *= factor;
    }
}

void setHandleType(Document& document, const KeySelection& keys, curves::HandleType type) {
    changeKeys(document, keys, [type](curves::Key& key, const TrackRef&, const Track& track) {
        key.handleType = type;
        if (track.type() != TrackType::Number)
            return;
        const curves::Curve::Handles& current = handlesOf(track, key);
        key.out = current.out;
        key.in = type == curves::HandleType::Aligned ? alignOppositeHandle(current.in, current.out)
                                                     : current.in;
    });
}

void moveHandle(Document& document, const TrackRef& track, Ticks time, bool isOutHandle,
                curves::TangentHandle handle, bool breakTangent) {
    constexpr double minHandleSeconds = 1e-3;
    handle.x =
        isOutHandle ? std::max(handle.x, minHandleSeconds) : std::min(handle.x, -minHandleSeconds);
    changeKeys(document, {{track, {time}}},
               [&](curves::Key& key, const TrackRef&, const Track& currentTrack) {
                   const bool free = breakTangent || key.handleType == curves::HandleType::Free;
                   const curves::TangentHandle other = isOutHandle
                                                           ? handlesOf(currentTrack, key).in
                                                           : handlesOf(currentTrack, key).out;
                   key.handleType = free ? curves::HandleType::Free : curves::HandleType::Aligned;
                   (isOutHandle ? key.out : key.in) = handle;
                   (isOutHandle ? key.in : key.out) =
                       free ? other : alignOppositeHandle(other, handle);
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

} // namespace ember::model
