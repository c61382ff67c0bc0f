#pragma once

#include "model/document.h"

#include <set>
#include <tuple>

namespace ember::model {

/// Names a track by its object and its property path.
struct TrackRef {
    ObjectId object;
    std::string path;

    bool operator==(const TrackRef&) const = default;
    bool operator<(const TrackRef& other) const {
        return std::tie(object, path) < std::tie(other.object, other.path);
    }
};

/// The times of the selected keys, by track.
using KeySelection = std::map<TrackRef, std::set<Ticks>>;

/// Null if the object or the track does not exist.
const Channel* findChannel(const Document& document, const TrackRef& track);

std::set<Ticks> keyTimesOf(const Track& track);
std::size_t countKeys(const KeySelection& keys);

/// From the earliest selected key to the latest. The length is negative if there are none.
Interval timeSpanOf(const KeySelection& keys);

/// Clamps a key's time, value and handles to what a file may hold.
void clampKey(curves::Key& key, const PropertyPath& propertyPath);

/// A key and its channel. Both point into a document.
struct FoundKey {
    const Channel* channel;
    curves::Key key;
};

/// The earliest selected key of the first selected track.
std::optional<FoundKey> firstKey(const Document& document, const KeySelection& keys);

/// Keys each channel of `propertyPath` at `time` with its current value at that time.
void insertKeys(Object& object, const PropertyPath& propertyPath, Ticks time);

/// Keys a path that a track can drive, creating the track if needed.
void setKey(Object& object, const PropertyPath& channel, Ticks time, const Value& value);

/// Deletes the keys. A property that loses its last key keeps that key's value.
void removeKeys(Document& document, const KeySelection& keys);

/// Removes every track under `propertyPath`, leaving each property at its value at `time`.
void removeTracks(Object& object, const PropertyPath& propertyPath, Ticks time);

/// Changes each selected key, or a copy of it if `keepOriginals`. A changed key replaces any other
/// key at its new time, and is clamped to its property's range. Returns the new selection.
using KeyChange = std::function<void(curves::Key&, const TrackRef&, const Track&)>;
KeySelection changeKeys(Document& document, const KeySelection& keys, const KeyChange& change,
                        bool keepOriginals = false);

/// Replaces each track that has a selected key.
void changeTracks(Document& document, const KeySelection& keys,
                  const std::function<Track(const Channel&)>& change);

/// Scales a key's time about `pivot`, and its handles' extent in time. `factor` is positive.
void scaleKeyTime(curves::Key& key, Ticks pivot, double factor);

/// Aligned and free handles start from the curve's current shape.
void setHandleType(Document& document, const KeySelection& keys, curves::HandleType type);

/// Moves one handle of a key. Unless the key is or becomes `Free`, the other handle stays aligned.
void moveHandle(Document& document, const TrackRef& track, Ticks time, bool isOutHandle,
                curves::TangentHandle handle, bool breakTangent);

/// The subset of `keys` that exists in the document.
KeySelection existingKeys(const Document& document, const KeySelection& keys);

} // namespace ember::model
