#pragma once

#include "kinds/particles/emitter.h"

#include <functional>

/// Burst timing, in ordinary and in looping scenes.
namespace ember::particles {

/// Receives a particle's id and birth time. Returns false when there is no room for more.
using BirthCallback = std::function<bool(std::uint64_t id, Ticks time)>;

/// Calls `onBirth` for each burst particle born in `window`, which includes its end but not its
/// beginning. Burst times count from `origin`.
void forEachBurstBirth(const Emitter& emitter, Ticks origin, Interval window,
                       const BirthCallback& onBirth);

/// As `forEachBurstBirth`, for a looping document. An infinite burst has its interval fitted to the
/// loop period. A finite burst repeats in every iteration if its particles are alive during the
/// period, unless they are permanent.
void forEachLoopedBurstBirth(const model::Document& document, const model::Object& object,
                             Interval window, const BirthCallback& onBirth);

/// Whether the emitter's particles outlast the scene, as hair does. A loop emits them only once.
bool isPermanent(const model::Document& document, const Emitter& emitter);

/// The times in `window` at which a loop repeats an event that the scene has once, at `time`. Empty
/// unless the event is in the loop period, or less than `duration` before it.
std::vector<Ticks> loopedTimesOf(Ticks time, Ticks duration, const Loop& loop, Interval window);

/// The time from a trigger event to the last burst that it fires.
Ticks burstSequenceLength(const Emitter& emitter);

/// An upper bound on the lifetime of the emitter's particles, allowing for keys.
Ticks maxLifetimeOf(const model::Object& object);

} // namespace ember::particles
