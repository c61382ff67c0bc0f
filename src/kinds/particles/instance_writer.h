#pragma once

#include "kinds/particles/emitter_space.h"
#include "kinds/particles/pool.h"
#include "sim/capabilities.h"
#include "sim/frame.h"

namespace ember::particles {

class AppearanceEvaluator;

/// Fills an emitter's instance arrays from its particles, in any order and on any threads.
class InstanceWriter {
public:
    /// `hasRemainders` is whether any pool that will be written has position remainders.
    InstanceWriter(const sim::EvalContext& context, std::size_t count, bool hasRemainders);

    /// Writes the particles from `begin` to `end` as the instances from `target` on.
    void write(const ParticlePool& pool, std::size_t begin, std::size_t end, std::size_t target);

    /// Writes a whole pool in parallel.
    void writeAll(const ParticlePool& pool, std::size_t target);

    /// The batch, which has no effect material or generated mesh.
    sim::InstanceBatch& instances() { return instances_; }

    /// Mirrors the instances with the emitter, and gives them up.
    sim::InstanceBatch finish();

private:
    void writeMotion(const ParticlePool& pool, std::size_t first, std::size_t count,
                     std::size_t target);
    void writeOptionalArrays(const Particle& particle, std::size_t target,
                             AppearanceEvaluator& appearance);

    sim::EvalContext context_;
    sim::InstanceBatch instances_;
    EmitterSpace space_;
    sim::Pose pose_;
    sim::ColorProvider::ParticleColorFunction colorOf_;
};

} // namespace ember::particles
