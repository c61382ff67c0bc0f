#include "kinds/particles/particle_events.h"

#include "kinds/particles/emitter_space.h"
#include "sim/scene_host.h"

namespace ember::particles {
namespace {

sim::ParticleEvent eventOf(sim::ParticleEvent::Type type, const sim::Step& step,
                           const EmitterSpace& space, const Particle& particle, Ticks time) {
    const dynamics::KinematicState motion = space.toWorld(particle, time);
    return {type, time, step.object.id, particle.id, motion.position, motion.velocity};
}

} // namespace

ImpactLog::ImpactLog(const sim::Step& step) : isWanted_(hostListensTo(step)) {}

void ImpactLog::add(const Impact& impact) {
    if (isWanted_ && impacts_.size() < maxReportedEvents)
        impacts_.push_back(impact);
}

void ImpactLog::report(const sim::Step& step) const {
    const std::vector<sim::Collider>& colliders = step.influences.colliders;
    for (const Impact& impact : impacts_) {
        const EmitterSpace space({step.document, step.object, impact.time});
        sim::ParticleEvent event =
            eventOf(sim::ParticleEvent::Type::Collision, step, space, impact.particle, impact.time);
        event.normal = space.directionToWorld(impact.normal);
        event.colliderId =
            impact.collider < colliders.size() ? colliders[impact.collider].hostId : 0;
        step.document.host()->report(std::move(event));
    }
}

void reportDeaths(const sim::Step& step, const ParticlePool& pool, std::size_t first) {
    const EmitterSpace space({step.document, step.object, step.until});
    for (std::size_t i = first, reported = 0; i < pool.size() && reported < maxReportedEvents;
         ++i) {
        if (pool.death[i] > step.until)
            continue;
        step.document.host()->report(
            eventOf(sim::ParticleEvent::Type::Death, step, space, pool.get(i), pool.death[i]));
        ++reported;
    }
}

} // namespace ember::particles
