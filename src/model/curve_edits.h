#pragma once

#include "model/key_edits.h"

/// Edits that rework whole stretches of animation.
namespace ember {

/// Mirrors the chosen keys in time, within the span that they cover. Returns where they now are.
KeySelection reverseKeys(Document& document, const KeySelection& chosen);

/// Replaces the keys and the first `count` modifiers by a key on every frame of `range`, less
/// those that repeat both neighbours. Later modifiers stay.
Track bakeModifiers(const Channel& channel, std::size_t count, Rate frames, Interval range);

/// Removes as many of the `removable` keys as it can while the curve stays within `tolerance` of
/// what it was: in the property's unit, or in degrees for an orientation. The ends stay.
Track reduceKeys(const Track& track, const std::set<Ticks>& removable, double tolerance);

/// Swaps each of an object's rotation keys for the equal angles nearest the key before, which
/// removes 360° jumps and flips. The poses at the keys stay the same.
void filterEulerAngles(Object& object);

/// Stretches everything that has a time (keys, modifiers, bursts, markers, the duration) by a
/// positive factor. Lifetimes, speeds and forces stay as they are.
/// With `snaps`, keys and markers land on frames.
void retimeScene(Document& document, double factor, bool snaps = false);

/// Keys lifted out of their tracks, with times counted from the earliest.
struct CopiedTrack {
    TrackRef source;
    TrackType type;
    std::vector<Key> keys;
};
std::vector<CopiedTrack> copyKeys(const Document& document, const KeySelection& keys);

/// Adds copied keys to a track from `time` on, starting it if need be. Returns their times: none
/// if there is no such property or it takes another type of key.
std::set<Ticks> pasteKeys(Document& document, const CopiedTrack& copied, const TrackRef& target,
                          Ticks time);

} // namespace ember
