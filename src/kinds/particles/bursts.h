#pragma once

#include "kinds/particles/emitter.h"

#include <functional>

/// Burst timing, in ordinary and in looping scenes.
namespace ember::particles {

/// Receives a particle's id and birth time. Returns false when there is no room for more.
using BirthCallback = std::function<bool(std::uint64_t id, Ticks time)>;

/// Calls `onBirth` for each burst particle born in `window`, which includes its end but not its
/// beginning. The emitter's start counts from `origin`.
void forEachBurstBirth(const model::Object& object, Ticks origin, Interval window,
                       const BirthCallback& onBirth);

/// How many particles `forEachBurstBirth` would give, with an origin of 0.
double countBurstBirths(const model::Object& object, Interval window);

/// As `forEachBurstBirth`, for a looping document. An infinite burst has its interval fitted to the
/// loop period. A finite burst repeats in every iteration if its particles are alive during the
/// period, unless they are permanent.
void forEachLoopedBurstBirth(const model::Document& document, const model::Object& object,
                             Interval window, const BirthCallback& onBirth);

/// Whether the emitter's particles outlast the scene, as hair does. A loop emits them only once.
bool isPermanent(const model::Document& document, const Emitter& emitter);

/// How many times a burst fires within its emitter's duration. Nothing if it never stops.
std::optional<std::int64_t> cycleCountOf(const Emitter& emitter, const Burst& burst);

/// The time of the last burst, or the emitter's start if there is none. For a trigger-only emitter,
/// it counts from the event.
Ticks burstSequenceLength(const Emitter& emitter);

/// An upper bound on the lifetime of the emitter's particles, allowing for keys.
Ticks maxLifetimeOf(const model::Object& object);

} // namespace ember::particles
