#include "kinds/particles/emitter_state.h"

#include "kinds/particles/emitter_space.h"
#include "kinds/particles/particle_initializer.h"
#include "kinds/particles/particle_instances.h"
#include "kinds/particles/trails.h"

#include <fmt/format.h>

#include <atomic>

namespace ember::particles {
namespace {

constexpr std::size_t particleInitGrain = 256;

/// The longest chain of sub-emitters that can trigger each other within one step.
constexpr int maxSubEmitterDepth = 8;

} // namespace

void EmitterState::advance(const sim::Step& step) {
    random_ = randomOf(step.document, step.object);
    const EmitterStep own(step, *random_);
    updateOptionalArrays(own);
    if (pool_.optionalArrays.heading)
        pool_.recordHeadings();
    step_ = step.index;
    own.emitter.trailHistory.record(pool_, step.index - 1);

    StepSolver solver(own);
    const MoveReport report = pool_.size() > 0 ? solver.moveAll(pool_) : MoveReport();
    applyReport(report);
    if (own.emitter.stored.keepsTrailsAfterDeath())
        keepTrailsOfTheDying(own);
    if (report.diedEarly || nextDeath_ <= step.until) {
        if (hostListensTo(step))
            reportDeaths(step, pool_, 0);
        nextDeath_ =
            pool_.tryRemoveOldest(step.until) ? step.until + 1 : pool_.removeDead(step.until, 0);
    }

    // What a frame needs loads while the births are computed. In a game it would leave the cache
    // again, since all instances are updated before any is drawn.
    if (!isGameRuntime)
        pool_.prefetchForFrame();
    emitParticles(own, solver);
}

void EmitterState::updateOptionalArrays(const EmitterStep& step) {
    ParticleArrays::OptionalArrays wanted = step.emitter.optionalArrays;
    wanted.contacts = pool_.optionalArrays.contacts || !step.influences.colliders.empty() ||
                      !step.influences.waters.empty();
    wanted.remainders = pool_.optionalArrays.remainders;
    if (wanted == pool_.optionalArrays)
        return;

    const bool hadMasses = std::exchange(pool_.optionalArrays, wanted).mass;
    pool_.resize(pool_.size());
    // A game can change the mass while particles are alive. They keep the mass of 1 that they had.
    if (!hadMasses)
        std::ranges::fill(pool_.mass, 1.0F);
}

/// A particle that dies in the step of its birth frees its capacity for another.
template <class Schedule>
void EmitterState::spawnParticles(const EmitterStep& step, StepSolver& solver, Schedule schedule) {
    const CompiledEmitter& emitter = step.emitter;
    BirthQueue births{remainingCapacity(emitter)};
    const auto flush = [&](BirthQueue& full) {
        addParticles(step, solver, full.list);
        full.list.clear();
        full.capacity = remainingCapacity(emitter);
    };
    births.flush = std::cref(flush);
    schedule(births);
    if (!births.list.empty())
        addParticles(step, solver, births.list);
    problems_.reachedLimit |= births.overflowed && (emitter.stored.maxAlive != emitter.maxAlive ||
                                                    bornInStep_ >= emitter.particleLimit);
}

void EmitterState::emitParticles(const EmitterStep& step, StepSolver& solver) {
    const Emitter& emitter = step.emitter.stored;
    bornInStep_ = 0;
    const auto crowd = step.crowds.find(emitter.agents);
    if (crowd == step.crowds.end() || emitter.triggerOnly)
        return spawnParticles(step, solver,
                              [&](BirthQueue& births) { schedule_.addDue(step, births); });

    std::deque<sim::Event> agentEvents;
    spawnParticles(step, solver, [&](BirthQueue& births) {
        BirthQueue due{step.emitter.particleLimit};
        schedule_.addDue(step, due);
        addBirthsOnAgents(step, *crowd->second, due.list, agentEvents, births);
        births.overflowed |= due.overflowed;
    });
}

void EmitterState::receive(const sim::Step& step, std::span<const sim::Event> events,
                           int generation) {
    if (generation >= maxSubEmitterDepth) {
        problems_.exceededDepth = true;
        return;
    }
    const EmitterStep own(step, randomOf(step.document, step.object));
    StepSolver solver(own);
    spawnParticles(own, solver,
                   [&](BirthQueue& births) { schedule_.addTriggered(own, events, births); });
}

void EmitterState::addMasses(const model::Document& document, const model::Object& object,
                             Interval step, std::vector<dynamics::PointMass>& masses) const {
    const glm::dmat4 transform = EmitterSpace::transformAt({document, object, step.middle()});
    const std::uint64_t owner = ParticleRandom(document, object).key();
    const double seconds = toSeconds(step.length()) / 2;
    for (std::size_t i = 0; i < pool_.size(); ++i) {
        const Particle particle = pool_.get(i);
        const glm::vec3 position = geometry::transformPoint(
            transform, particle.motion.position + particle.motion.velocity * seconds);
        if (glm::length(position) < maxParticleMagnitude)
            masses.push_back({position, particle.mass, hashCombine(owner, particle.id)});
    }
}

void EmitterState::addMovers(const sim::EvalContext& context,
                             std::vector<agents::AgentState>& movers) const {
    const EmitterSpace space(context);
    for (std::size_t i = 0; i < pool_.size(); ++i) {
        const Particle particle = pool_.get(i);
        const dynamics::KinematicState motion = space.toWorld(particle, context.time);
        movers.push_back({particle.id, motion.position, motion.velocity});
    }
}

void EmitterState::present(const sim::StateContext& context, sim::FrameObject& frameObject) const {
    sim::InstanceBatch& instances =
        frameObject.instances ? *frameObject.instances : frameObject.instances.emplace();
    writeParticleInstances(pool_, context, randomOf(context.document, context.object), instances);
    if (context.compiled.settingsAs<CompiledEmitter>().stored.trail != TrailMode::None)
        frameObject.ribbons = buildTrails(pool_, orphanedTrails_, instances, context, step_ - 1);
    presentDerived(context, frameObject);
}

void EmitterState::presentDerived(const sim::StateContext& context,
                                  sim::FrameObject& frameObject) const {
    const auto& emitter = context.compiled.settingsAs<CompiledEmitter>();
    if (emitter.castsLight)
        frameObject.particleLights = buildParticleLights(frameObject.instances.value(), context);
    if (emitter.stored.renderAs == RenderAs::Metaballs ||
        emitter.stored.renderAs == RenderAs::Volume)
        addMetaballsOrVolume(context, frameObject);
    addWarnings(emitter, context.time, frameObject.warnings);
}

/// The particle limit also bounds the births in one step, however soon those particles die.
std::int64_t EmitterState::remainingCapacity(const CompiledEmitter& emitter) const {
    return std::min(emitter.maxAlive - std::ssize(pool_) - aliveElsewhere_,
                    emitter.particleLimit - bornInStep_);
}

void EmitterState::addParticles(const EmitterStep& step, StepSolver& solver,
                                std::vector<Birth>& births) {
    std::vector<sim::SurfacePoint> points;
    if (step.emitter.stored.emitsFromObject())
        points = placeBirthsOnSurface(step, births);
    if (births.empty())
        return;
    bornInStep_ += std::ssize(births);
    const std::size_t first = pool_.size();
    pool_.resize(first + births.size());
    std::atomic<bool> needsRemainders = false;
    const auto initializeAll = [&] {
        forEachChunk(births.size(), particleInitGrain, [&](Chunk chunk) {
            ParticleInitializer initializer(step);
            for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
                const Particle particle =
                    initializer.initialize(births[i], points.empty() ? nullptr : &points[i]);
                pool_.set(first + i, particle, particle.motion.position);
                TrailHistory::begin(pool_, first + i);
                if (pool_.needsRemainders(first + i))
                    needsRemainders = true;
            }
        });
    };
    initializeAll();
    if (needsRemainders) {
        pool_.addRemainders();
        initializeAll();
    }

    applyReport(solver.moveNewborn(pool_, first));
    Ticks firstDeath = std::ranges::min(pool_.death.subspan(first));
    if (firstDeath <= step.until) {
        if (hostListensTo(step))
            reportDeaths(step, pool_, first);
        firstDeath = pool_.removeDead(step.until, first);
    }
    nextDeath_ = std::min(nextDeath_, firstDeath);
}

void EmitterState::keepTrailsOfTheDying(const EmitterStep& step) {
    const Emitter& emitter = step.emitter.stored;
    std::erase_if(orphanedTrails_, [&](const OrphanedTrail& trail) {
        return trail.particle.death + toTicks(emitter.trailTime) <= step.until;
    });
    for (std::size_t i = 0; i < pool_.size(); ++i) {
        if (pool_.death[i] > step.until ||
            std::ssize(orphanedTrails_) >= step.emitter.particleLimit)
            continue;
        OrphanedTrail& trail = orphanedTrails_.emplace_back(OrphanedTrail{pool_.get(i), {}});
        step.emitter.trailHistory.read(pool_, i, {pool_.death[i], trail.particle.motion.position},
                                       step.index - 1, trail.samples);
    }
}

std::size_t EmitterState::bytes() const {
    std::size_t total = sizeof *this + pool_.bytes() + schedule_.bytes();
    for (const OrphanedTrail& trail : orphanedTrails_)
        total += sizeof trail + trail.samples.size() * sizeof(TrailHistory::Sample);
    return total;
}

void EmitterState::applyReport(const MoveReport& report) {
    if (report.needsRemainders)
        pool_.addRemainders();
    problems_.lostUntil = std::max(problems_.lostUntil, report.lostUntil);
    problems_.droppedEvents |= report.droppedEvents;
}

void EmitterState::addWarnings(const CompiledEmitter& emitter, Ticks time,
                               std::vector<std::string>& all) const {
    if (problems_.reachedLimit)
        all.push_back(fmt::format("reached its limit of {} particles, so some were not emitted; {} "
                                  "or emit fewer",
                                  emitter.particleLimit,
                                  emitter.particleLimit < emitter.stored.particleLimit
                                      ? "lower trail_points"
                                      : "raise max_particles"));
    if (problems_.exceededDepth)
        all.push_back(fmt::format("is in a chain of more than {} sub-emitters within one step, "
                                  "which was cut short",
                                  maxSubEmitterDepth));
    if (problems_.droppedEvents)
        all.push_back(fmt::format("triggered sub-emitters more than {} times in one "
                                  "step, so some did not fire",
                                  SubEmitterQueue::maxEvents));
    if (schedule_.droppedPlaybacks())
        all.push_back(
            fmt::format("was playing its bursts for {} events at once, so it ignored some",
                        EmissionSchedule::maxPlaybacks));
    if (time < problems_.lostUntil)
        all.emplace_back("lost particles that were flung out of all range; weaken the forces or "
                         "raise the scene's step_rate");
}

} // namespace ember::particles
