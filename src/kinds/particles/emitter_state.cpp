#include "kinds/particles/emitter_state.h"

#include "kinds/particles/bursts.h"
#include "kinds/particles/emitter_space.h"
#include "kinds/particles/particle_initializer.h"
#include "kinds/particles/particle_instances.h"
#include "kinds/particles/trails.h"

#include <fmt/format.h>

namespace ember::particles {
namespace {

constexpr std::size_t particleInitGrain = 256;

/// The longest chain of sub-emitters that can trigger each other within one step.
constexpr int maxSubEmitterDepth = 8;

/// The total over all of one emitter's particle trails or strands.
constexpr std::int64_t maxTrailPoints = 2'000'000;

/// The particle limit, lowered to fit `maxTrailPoints`. It ignores `Emitter::maxAlive`.
std::int64_t particleLimitOf(const Emitter& emitter) {
    return emitter.hasPerParticleTrails()
               ? std::min(emitter.particleLimit, maxTrailPoints / emitter.trailPoints)
               : emitter.particleLimit;
}

} // namespace

void EmitterState::advance(const sim::Step& step) {
    pool_.prefetch();
    const auto& emitter = step.object.stored<Emitter>();
    const TrailHistory trailHistory(emitter, step.document);
    const bool canCollide = !step.influences.colliders.empty() || !step.influences.waters.empty();
    const bool hadMasses = pool_.optionalArrays.mass;
    pool_.optionalArrays = {.contacts = pool_.optionalArrays.contacts || canCollide,
                            .mass = hasCustomMass(step.object),
                            .tint = emitter.inheritColor || emitter.surfaceColors ||
                                    emitter.shape == EmitterShape::Image,
                            .lineage = emitter.trail == TrailMode::Ribbon,
                            .heading = emitter.facesVelocity(),
                            .up = emitter.alignsToNormal,
                            .remainders = pool_.optionalArrays.remainders,
                            .trailSlots = trailHistory.slots()};
    pool_.resize(pool_.size());
    // A game can change the mass while particles are alive. They keep the mass of 1 that they had.
    if (!hadMasses)
        std::ranges::fill(pool_.mass, 1.0F);
    pool_.recordHeadings();
    step_ = step.index;
    trailHistory.record(pool_, step.index - 1);

    LazyParticleSolver solver(step);
    const ParticleSolver::Report report =
        pool_.size() > 0 ? solver.get().moveAll(pool_) : ParticleSolver::Report();
    applyReport(report);
    if (emitter.keepsTrailsAfterDeath())
        keepTrailsOfTheDying(step, trailHistory);
    if (report.diedEarly || nextDeath_ <= step.until) {
        reportDeaths(step, pool_, 0);
        nextDeath_ = pool_.removeDead(step.until, 0);
    }
    emitParticles(step, solver);
}

void EmitterState::emitParticles(const sim::Step& step, LazyParticleSolver& solver) {
    const auto& emitter = step.object.stored<Emitter>();
    bornInStep_ = 0;
    const auto crowd = step.crowds.find(emitter.agents);
    if (crowd == step.crowds.end() || emitter.triggerOnly)
        return spawnParticles(step, solver,
                              [&](BirthQueue& births) { schedule_.addDue(step, births); });

    std::deque<sim::Event> agentEvents;
    spawnParticles(step, solver, [&](BirthQueue& births) {
        BirthQueue due{particleLimitOf(emitter)};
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
    LazyParticleSolver solver(step);
    spawnParticles(step, solver,
                   [&](BirthQueue& births) { schedule_.addTriggered(step, events, births); });
}

/// Particles born before `resumeStep` are dead by `target`. They could matter only by using up
/// capacity, so no steps are skipped if the emitter might have been full.
std::int64_t EmitterState::fastForward(const model::Document& document, const model::Object& object,
                                       std::int64_t from, std::int64_t target) {
    const auto& emitter = object.stored<Emitter>();
    const Rate steps = document.stepRate();
    const std::int64_t lifetimeSteps =
        steps.indexAt(std::min(maxLifetimeOf(object), toTicks(maxSceneSeconds))) + 2;
    const std::int64_t resumeStep = target - lifetimeSteps;
    const bool isSimple =
        !emitter.triggerOnly && !emitter.keepsTrailsAfterDeath() && emitter.agents.empty() &&
        emitter.ratePerMetre == 0 && !object.isKeyed(&Emitter::ratePerMetre) &&
        !object.isKeyed(&Emitter::lifetime) &&
        std::ranges::all_of(emitter.subEmitters, &std::string::empty, &SubEmitter::emitter);
    if (resumeStep <= std::max<std::int64_t>(from, 0) || !isSimple)
        return from;

    const std::int64_t earlier =
        std::max(resumeStep - lifetimeSteps, steps.indexAt(-toTicks(emitter.prewarm)) - 1);
    std::int64_t capacity =
        (emitter.maxAlive > 0 ? std::min(emitter.maxAlive, particleLimitOf(emitter))
                              : particleLimitOf(emitter)) -
        2 -
        static_cast<std::int64_t>(
            std::min(EmissionSchedule().skipSteps(document, object, earlier, target), 1e12));
    forEachBurstBirth(object, 0, {steps.timeOf(earlier), steps.timeOf(target)},
                      [&](std::uint64_t, Ticks) { return --capacity >= 0; });
    if (capacity < 0)
        return from;

    schedule_.skipSteps(document, object, from, resumeStep);
    pool_.resize(0);
    return resumeStep;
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
        if (glm::length(position) < ParticleSolver::maxMagnitude)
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

void EmitterState::present(const sim::EvalContext& context, sim::FrameObject& frameObject) const {
    pool_.prefetch();
    frameObject.instances = buildParticleInstances(pool_, context);
    frameObject.ribbons =
        buildTrails(pool_, orphanedTrails_, *frameObject.instances, context, step_ - 1);
    presentDerived(context, frameObject);
}

void EmitterState::presentDerived(const sim::EvalContext& context,
                                  sim::FrameObject& frameObject) const {
    frameObject.particleLights = buildParticleLights(*frameObject.instances, context);
    addMetaballsOrVolume(context, frameObject);
    frameObject.warnings = warnings(context.object.stored<Emitter>());
}

/// A particle that dies in the step of its birth frees its capacity for another.
void EmitterState::spawnParticles(const sim::Step& step, LazyParticleSolver& solver,
                                  const std::function<void(BirthQueue&)>& schedule) {
    const auto& emitter = step.object.stored<Emitter>();
    BirthQueue births{remainingCapacity(emitter)};
    const auto flush = [&](BirthQueue& full) {
        addParticles(step, solver, std::exchange(full.list, {}));
        full.capacity = remainingCapacity(emitter);
    };
    births.flush = std::cref(flush);
    schedule(births);
    addParticles(step, solver, std::move(births.list));
    problems_.reachedLimit |= births.overflowed && (emitter.maxAlive == 0 ||
                                                    emitter.maxAlive > particleLimitOf(emitter) ||
                                                    bornInStep_ >= particleLimitOf(emitter));
}

/// The particle limit also bounds the births in one step, however soon those particles die.
std::int64_t EmitterState::remainingCapacity(const Emitter& emitter) const {
    const std::int64_t maxAlive = emitter.maxAlive > 0
                                      ? std::min(emitter.maxAlive, particleLimitOf(emitter))
                                      : particleLimitOf(emitter);
    return std::min(maxAlive - std::ssize(pool_) - aliveElsewhere_,
                    particleLimitOf(emitter) - bornInStep_);
}

void EmitterState::addParticles(const sim::Step& step, LazyParticleSolver& solver,
                                std::vector<Birth> births) {
    std::vector<sim::SurfacePoint> points;
    if (!births.empty() && step.object.stored<Emitter>().emitsFromObject())
        points = placeBirthsOnSurface(step, births);
    if (births.empty())
        return;
    bornInStep_ += std::ssize(births);
    const std::size_t first = pool_.size();
    pool_.resize(first + births.size());
    const auto initializeAll = [&] {
        forEachChunk(births.size(), particleInitGrain, [&](Chunk chunk) {
            ParticleInitializer initializer(step.document, step.object);
            for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
                const Particle particle =
                    initializer.initialize(births[i], points.empty() ? nullptr : &points[i]);
                pool_.set(first + i, particle, particle.motion.position);
                TrailHistory::begin(pool_, first + i);
            }
        });
    };
    initializeAll();
    if (pool_.needsRemainders(first, pool_.size())) {
        pool_.addRemainders();
        initializeAll();
    }

    applyReport(solver.get().moveNewborn(pool_, first));
    reportDeaths(step, pool_, first);
    nextDeath_ = std::min(nextDeath_, pool_.removeDead(step.until, first));
}

void EmitterState::keepTrailsOfTheDying(const sim::Step& step, const TrailHistory& history) {
    const auto& emitter = step.object.stored<Emitter>();
    std::erase_if(orphanedTrails_, [&](const OrphanedTrail& trail) {
        return trail.particle.death + toTicks(emitter.trailTime) <= step.until;
    });
    for (std::size_t i = 0; i < pool_.size(); ++i) {
        if (pool_.death[i] > step.until || std::ssize(orphanedTrails_) >= particleLimitOf(emitter))
            continue;
        OrphanedTrail& trail = orphanedTrails_.emplace_back(OrphanedTrail{pool_.get(i), {}});
        history.read(pool_, i, {pool_.death[i], trail.particle.motion.position}, step.index - 1,
                     trail.samples);
    }
}

std::size_t EmitterState::bytes() const {
    std::size_t total = sizeof *this + pool_.bytes() + schedule_.bytes();
    for (const OrphanedTrail& trail : orphanedTrails_)
        total += sizeof trail + trail.samples.size() * sizeof(TrailHistory::Sample);
    return total;
}

void EmitterState::applyReport(const ParticleSolver::Report& report) {
    if (report.needsRemainders)
        pool_.addRemainders();
    problems_.lostAny |= report.lostAny;
    problems_.droppedEvents |= report.droppedEvents;
}

std::vector<std::string> EmitterState::warnings(const Emitter& emitter) const {
    std::vector<std::string> all;
    if (problems_.reachedLimit)
        all.push_back(fmt::format("reached its limit of {} particles, so some were not emitted; {} "
                                  "or emit fewer",
                                  particleLimitOf(emitter),
                                  particleLimitOf(emitter) < emitter.particleLimit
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
    if (problems_.lostAny)
        all.emplace_back("lost particles that were flung out of all range; weaken the forces or "
                         "raise the scene's step_rate");
    return all;
}

} // namespace ember::particles
