#pragma once

#include "kinds/particles/compiled_emitter.h"
#include "kinds/particles/emitter_space.h"
#include "kinds/particles/pool.h"
#include "sim/capabilities.h"
#include "sim/frame.h"

namespace ember::particles {

class AppearanceEvaluator;

/// Fills an emitter's instance arrays from its particles, in any order and on any threads.
class InstanceWriter {
public:
    /// Prepares `instances`, with no effect material or generated mesh. `hasRemainders` is whether
    /// any pool that will be written has position remainders.
    InstanceWriter(const sim::StateContext& context, const ParticleRandom& random,
                   std::size_t count, bool hasRemainders, sim::InstanceBatch& instances);

    /// Writes the particles from `begin` to `end` as the instances from `target` on.
    void write(const ParticlePool& pool, std::size_t begin, std::size_t end, std::size_t target);

    /// Writes a whole pool in parallel.
    void writeAll(const ParticlePool& pool, std::size_t target);

    /// Mirrors the instances with the emitter.
    void finish();

private:
    void writeMotion(const ParticlePool& pool, std::size_t first, std::size_t count,
                     std::size_t target);
    void writeOptionalArrays(const Particle& particle, std::size_t target,
                             AppearanceEvaluator& appearance);

    const sim::StateContext& context_;
    const CompiledEmitter& emitter_;
    sim::InstanceBatch& instances_;
    ParticleRandom random_;
    bool hasOptionalArrays_;
    glm::dquat orientation_;
    glm::dvec3 scaleSigns_;
    std::optional<EmitterSpace> space_; ///< Set unless every particle's motion is simply copied.
    sim::ColorProvider::ParticleColorFunction colorOf_;
};

} // namespace ember::particles
