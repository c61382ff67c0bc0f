#include "kinds/particles/compiled_emitter.h"

#include "kinds/particles/ballistic_solver.h"
#include "kinds/particles/particle_forces.h"
#include "kinds/particles/particle_instances.h"

namespace ember::particles {
namespace {

/// The total over all of one emitter's particle trails or strands.
constexpr std::int64_t maxTrailPoints = 2'000'000;

std::int64_t particleLimitOf(const Emitter& emitter) {
    return emitter.hasPerParticleTrails()
               ? std::min(emitter.particleLimit, maxTrailPoints / emitter.trailPoints)
               : emitter.particleLimit;
}

} // namespace

CompiledEmitter::CompiledEmitter(const model::Document& document, const model::Object& object)
    : stored(object.stored<Emitter>()),
      hasKeyedSettings(object.isKeyed(model::ObjectPart::Settings)),
      emissionWindow(stored.emissionWindow()), hasKeyedRate(object.isKeyed(&Emitter::rate)),
      hasRateOverDistance(stored.ratePerMetre > 0 || object.isKeyed(&Emitter::ratePerMetre)),
      particleLimit(particleLimitOf(stored)),
      maxAlive(stored.maxAlive > 0 ? std::min(stored.maxAlive, particleLimit) : particleLimit),
      storedCone(stored), trailHistory(stored, document),
      ballisticDrag(BallisticSolver::ownDragOf(object)), storedColor(image::toLinear(stored.color)),
      needsWholePool(particles::needsWholePool(object)),
      castsLight(stored.lightIntensity != 0 || object.isKeyed(&Emitter::lightIntensity)) {
    optionalArrays = {.mass = hasCustomMass(object),
                      .tint = stored.inheritColor || stored.surfaceColors ||
                              stored.shape == EmitterShape::Image,
                      .lineage = stored.trail == TrailMode::Ribbon,
                      .heading = stored.facesVelocity(),
                      .up = stored.alignsToNormal,
                      .trailSlots = trailHistory.slots()};
}

const ParticleLook* CompiledEmitter::constantLook(const sim::EvalContext& context) const {
    return hasKeyedSettings || !stored.pattern.empty()
               ? nullptr
               : &look_.get([&] { return ParticleLook(stored, context); });
}

} // namespace ember::particles
