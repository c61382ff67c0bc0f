#pragma once

#include "kinds/particles/emitter.h"
#include "kinds/particles/pool.h"
#include "sim/state.h"

namespace ember::particles {

/// Whether the emitter's look needs more than an `InstanceWriter` gives it: trails, an effect
/// material or generated meshes.
bool needsWholePool(const model::Object& object);

/// Writes the instances that the renderer and the exporters get for an emitter's particles.
void writeParticleInstances(const ParticlePool& pool, const sim::StateContext& context,
                            const ParticleRandom& random, sim::InstanceBatch& instances);

/// Adds the metaball surface or the volume that the emitter is rendered as, made from the frame
/// object's instances.
void addMetaballsOrVolume(const sim::EvalContext& context, sim::FrameObject& frameObject);

/// The lights of the brightest particles.
std::vector<sim::ParticleLight> buildParticleLights(const sim::InstanceBatch& instances,
                                                    const sim::EvalContext& context);

} // namespace ember::particles
