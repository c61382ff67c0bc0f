#pragma once

#include "model/document.h"

#include <set>
#include <tuple>

namespace ember {

struct TrackRef {
    ObjectId object;
    std::string path;

    bool operator==(const TrackRef&) const = default;
    bool operator<(const TrackRef& other) const {
        return std::tie(object, path) < std::tie(other.object, other.path);
    }
};

/// The times of chosen keys, by track.
using KeySelection = std::map<TrackRef, std::set<Ticks>>;

/// Null if the object or the track is gone.
const Channel* findChannel(const Document& document, const TrackRef& track);

std::set<Ticks> timesOf(const Track& track);
std::size_t countOf(const KeySelection& keys);

/// From the earliest chosen key to the latest; of negative length if there are none.
Interval spanOf(const KeySelection& keys);

/// Keeps a key to what a file may hold.
void limitKey(Key& key, const Slot& slot);

struct FoundKey {
    const Channel* channel;
    const Key* key;
};

/// The earliest chosen key of the first chosen track.
std::optional<FoundKey> firstKey(const Document& document, const KeySelection& keys);

/// Keys each channel of `slot` at `time` with the value that it has there.
void insertKeys(Object& object, const Slot& slot, Ticks time);

/// Keys a slot that a track can drive, starting the track if need be.
void setKey(Object& object, const Slot& channel, Ticks time, const Value& value);

/// A property that loses its last key keeps that key's value.
void removeKeys(Document& document, const KeySelection& keys);

/// Removes every track inside `slot`, leaving the values that they have at `time`.
void removeTracks(Object& object, const Slot& slot, Ticks time);

/// Changes each chosen key, or a copy of it if `keepOriginals`. A changed key replaces any other
/// at its new time, and stays within its property's range. Returns where the keys now are.
using KeyChange = std::function<void(Key&, const TrackRef&, const Track&)>;
KeySelection changeKeys(Document& document, const KeySelection& keys, const KeyChange& change,
                        bool keepOriginals = false);

/// Replaces each track that has a chosen key.
void changeTracks(Document& document, const KeySelection& keys,
                  const std::function<Track(const Channel&)>& change);

/// Stretches a key's time, and its handles' reach, about `pivot`. `factor` is positive.
void scaleTime(Key& key, Ticks pivot, double factor);

/// Aligned and free handles start from the shape that the curve has now.
void setHandleType(Document& document, const KeySelection& keys, HandleType type);

/// Moves one handle of a key. Unless the key is or becomes `Free`, the other stays opposite it.
void moveHandle(Document& document, const TrackRef& track, Ticks time, bool out, Handle handle,
                bool breakTangent);

/// `keys` less those that the document does not have.
KeySelection existingKeys(const Document& document, const KeySelection& keys);

} // namespace ember
