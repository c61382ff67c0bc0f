#pragma once

#include "model/document.h"
#include "model/parameters.h"

namespace ember::effects {

class EffectSource;

/// It also limits the product of the speeds of nested instances.
constexpr double maxEffectSpeed = 100;

/// An effect instance's settings. The property table in `effect.cpp` describes each member.
struct Effect {
    std::string source;
    double start = 0;
    double duration = 0;
    double speed = 1;
    std::int64_t seed = 0;
    image::Color tint{1};
    double hue = 0;
    model::Parameters parameters;
    bool triggerOnly = false;
    std::string marker;
    bool alignsToNormal = false;

    /// These are set only in a resolved document, and only if the source can be played.
    std::shared_ptr<const EffectSource> compiledSource;
    std::vector<model::ObjectId>
        outerProviders; ///< The forces and colliders that act on it, by id.
};

/// Converts between the time of a scene and that of an effect which it plays.
struct PlaybackClock {
    Ticks origin = 0; ///< The scene's time when the effect's is 0.
    double speed = 1;

    /// Both keep `distantPast` and `distantFuture` as they are.
    Ticks toSource(Ticks sceneTime) const;
    Ticks toScene(Ticks sourceTime) const;
};

/// The clock of the playback that no event fires.
inline PlaybackClock clockOf(const Effect& effect) {
    return {toTicks(effect.start), effect.speed};
}

/// Whether a looped scene loops the source too. Otherwise it plays the source afresh in each
/// iteration.
inline bool loopsItsSource(const Effect& effect) {
    return !effect.triggerOnly && effect.duration == 0;
}

const model::Kind& effectKind();

} // namespace ember::effects
