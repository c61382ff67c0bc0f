#pragma once

#include "model/key_edits.h"

/// Edits that change whole ranges of animation.
namespace ember::model {

/// Mirrors the selected keys in time, within the span that they cover. Returns the new selection.
KeySelection reverseKeys(Document& document, const KeySelection& selection);

/// Moves each selected key to the nearest frame. Of those that land on one frame, the nearest is
/// kept. Returns the new selection.
KeySelection snapKeysToFrames(Document& document, const KeySelection& selection);

/// Keys each track at `time`, `amount` of the way from its previous key's value to its next's. A
/// track is skipped unless it blends, and has a key on each side. Returns the new keys.
KeySelection insertBreakdowns(Document& document, const std::set<TrackRef>& tracks, Ticks time,
                              double amount);

/// Replaces the keys and the first `count` modifiers with a key on every frame of `range`, omitting
/// any key that equals both neighbours. Later modifiers are kept.
Track bakeModifiers(const Channel& channel, std::size_t count, Rate frames, Interval range);

/// Removes as many of the `removable` keys as possible while the curve stays within `tolerance` of
/// the original: in the property's unit, or in degrees for an orientation. The first and last keys
/// are kept.
Track reduceKeys(const Track& track, const std::set<Ticks>& removable, double tolerance);

/// Replaces each of an object's rotation keys with the equivalent angles nearest to the previous
/// key, which removes 360° jumps and flips. The poses at the keys do not change.
void filterEulerAngles(Object& object);

/// Scales every time in the scene (keys, modifiers, bursts, markers, the duration) by a positive
/// factor. Lifetimes, speeds and forces do not change. With `snapToFrames`, keys and markers land
/// on frames.
void retimeScene(Document& document, double factor, bool snapToFrames = false);

/// Scales the times and frequencies among an object's stored values, but not its keys.
void retimeValues(Object& object, double factor);

/// The clipboard's keys from one track, with times counted from the earliest copied key.
struct CopiedTrack {
    TrackRef source;
    TrackType type;
    std::vector<curves::Key> keys;
};
std::vector<CopiedTrack> copyKeys(const Document& document, const KeySelection& keys);

/// Adds copied keys to a track from `time` on, creating the track if needed. Returns the keys'
/// times, or none if the property does not exist or takes another type of key.
std::set<Ticks> pasteKeys(Document& document, const CopiedTrack& copied, const TrackRef& target,
                          Ticks time);

} // namespace ember::model
