#pragma once

#include "core/lazy.h"
#include "kinds/particles/emission_shape.h"
#include "kinds/particles/particle_style.h"
#include "kinds/particles/trail_history.h"
#include "sim/state.h"

namespace ember::particles {

/// What every step and frame of an emitter needs, in any playback.
struct CompiledEmitter : sim::CompiledSettings {
    CompiledEmitter(const model::Document& document, const model::Object& object);

    const Emitter& stored;
    bool hasKeyedSettings;

    Interval emissionWindow;
    bool hasKeyedRate;
    bool hasRateOverDistance;
    std::int64_t particleLimit; ///< Lowered to fit the limit on trail points.
    std::int64_t maxAlive;      ///< Within `particleLimit`.
    LaunchCone storedCone;

    /// The pool's arrays, except those that collisions and distance add.
    ParticleArrays::OptionalArrays optionalArrays;
    TrailHistory trailHistory;

    /// Set if a `BallisticSolver` can move the particles. It is their own drag, per second.
    std::optional<double> ballisticDrag;

    glm::vec4 storedColor; ///< In linear light.
    bool needsWholePool;   ///< Whether it has trails, an effect material or generated meshes.
    bool castsLight;

    /// Null if the look changes with time. It loads textures, so it waits for the first frame.
    const ParticleLook* constantLook(const sim::EvalContext& context) const;

private:
    Lazy<ParticleLook> look_;
};

/// One step of an emitter.
struct EmitterStep : sim::Step {
    EmitterStep(const sim::Step& step, const ParticleRandom& itsRandom)
        : sim::Step(step), emitter(step.compiled.settingsAs<CompiledEmitter>()), random(itsRandom) {
    }

    const CompiledEmitter& emitter;
    ParticleRandom random;
};

} // namespace ember::particles
