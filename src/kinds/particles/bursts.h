#pragma once

#include "kinds/particles/emitter.h"

#include <functional>

/// When an emitter's bursts go off, in an ordinary scene and in a looped one.
namespace ember {

/// Takes a birth's id and time, and says whether there is room for more.
using Bear = std::function<bool(std::uint64_t id, Ticks time)>;

/// For the births in `window`, which includes its end and not its beginning. The bursts' times
/// count from `origin`.
void forEachBurstBirth(const Emitter& emitter, Ticks origin, Interval window, const Bear& bear);

/// The same where the document loops. An endless burst is paced to fit the lap. Any other comes
/// again in every lap if the lap shows its particles, unless those are `permanent`.
void forEachLoopedBurstBirth(const Document& document, const Object& object, Interval window,
                             const Bear& bear);

/// Whether its particles outlast the scene, as hair does. A loop has them born just once.
bool isPermanent(const Document& document, const Emitter& emitter);

/// The times, in `window`, at which a loop repeats what the scene does once at `time`: none
/// unless that falls in the lap, or less than `lasts` before it.
std::vector<Ticks> repeatsOf(Ticks time, Ticks lasts, const Loop& loop, Interval window);

/// From an event to the last burst that it sets off.
Ticks runLength(const Emitter& emitter);

/// Of any particle that it may bear, whatever the keys say.
Ticks longestLife(const Object& object);

} // namespace ember
