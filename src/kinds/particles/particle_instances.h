#pragma once

#include "kinds/particles/emitter.h"
#include "kinds/particles/pool.h"

namespace ember::particles {

/// Whether the emitter's look needs more than an `InstanceWriter` gives it: trails, an effect
/// material or generated meshes.
bool needsWholePool(const model::Object& object);

/// Builds the instances that the renderer and the exporters get for an emitter's particles.
sim::InstanceBatch buildParticleInstances(const ParticlePool& pool,
                                          const sim::EvalContext& context);

/// Adds the metaball surface or the volume, made from the frame object's instances, if the emitter
/// is rendered as one.
void addMetaballsOrVolume(const sim::EvalContext& context, sim::FrameObject& frameObject);

/// The lights of the brightest particles, if the emitter casts any.
std::vector<sim::ParticleLight> buildParticleLights(const sim::InstanceBatch& instances,
                                                    const sim::EvalContext& context);

} // namespace ember::particles
