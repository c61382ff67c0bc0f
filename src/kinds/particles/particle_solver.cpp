#include "kinds/particles/particle_solver.h"

#include "kinds/particles/emitter_space.h"
#include "kinds/particles/particle_initializer.h"

#include <utility>

namespace ember::particles {
namespace {

constexpr std::size_t batchGrain = 8 * dynamics::batchSize;

bool areInRange(const dynamics::KinematicBatch& states) {
    int outOfRange = 0;
    dynamics::withSimd([&] {
        int found = 0;
        for (std::size_t i = 0; i < states.count; ++i)
            found += isInRange(states.position.at(i), states.velocity.at(i)) ? 0 : 1;
        outOfRange = found;
    });
    return outOfRange == 0;
}

/// Adds more than the broad phase's own test covers, however that is rounded.
void addChord(geometry::Bounds& bounds, const glm::vec3& from, const glm::vec3& to,
              float arcMargin) {
    const double margin = 1.01 * arcMargin + collision::skinWidthAt(to);
    bounds.add(from, margin);
    bounds.add(to, margin);
}

} // namespace

ParticleSolver::ParticleSolver(const EmitterStep& step)
    : step_(step), settings_(step.object, step.interval.middle()), emitter_(settings_.get()),
      random_(step.random), colliders_(ParticleColliders::of(step, emitter_)),
      forces_({step.document, step.object, step.interval.middle()}, emitter_, step.influences),
      sweptCollision_(step, emitter_, *colliders_),
      sweepIsExact_(emitter_.integrator == dynamics::Integrator::Leapfrog &&
                    !forces_.hasQuadraticDrag()),
      planeSolver_(sweepIsExact_
                       ? PlaneCollisionSolver::tryCreate(colliders_->all(), step, emitter_, random_)
                       : std::nullopt),
      sweepsAll_(hasSubEmitterOn(emitter_, SubEmitterTrigger::InFlight)),
      sweepsDying_(hasSubEmitterOn(emitter_, SubEmitterTrigger::Death) ||
                   emitter_.keepsTrailsAfterDeath()) {
    if (emitter_.collision != Collision::Soft)
        return;
    for (const ParticleCollider& collider : colliders_->all()) {
        if (collider.obstacle)
            forces_.addBarrier(*collider.obstacle);
    }
}

MoveReport ParticleSolver::move(ParticlePool& pool, std::size_t first, bool areNewborn) const {
    const bool isPlain = !areNewborn && !sweepsAll_ && !sweepsDying_ && !emitter_.limitsSpeed &&
                         emitter_.collision != Collision::Stick &&
                         emitter_.integrator == dynamics::Integrator::Leapfrog;
    const std::optional<ParticleForces::UniformForce> uniform =
        isPlain ? forces_.uniformForce() : std::nullopt;

    const std::size_t count = pool.size() - first;
    const std::size_t grain = uniform ? freeFlightGrain : batchGrain;

    const std::size_t chunks = std::max<std::size_t>(chunkCount(count, grain), 1);
    ChunkResult firstResult{SubEmitterQueue(emitter_, SubEmitterQueue::maxEvents / chunks),
                            ImpactLog(step_)};
    std::vector<ChunkResult> laterResults(chunks - 1, firstResult);
    forEachChunk(count, grain, [&](Chunk part) {
        moveChunk(pool, {part.index, first + part.begin, first + part.end}, areNewborn, uniform,
                  part.index == 0 ? firstResult : laterResults[part.index - 1]);
    });

    MoveReport report;
    dispatch(firstResult, report);
    for (const ChunkResult& result : laterResults)
        dispatch(result, report);
    return report;
}

void ParticleSolver::moveChunk(ParticlePool& pool, Chunk chunk, bool areNewborn,
                               const std::optional<ParticleForces::UniformForce>& uniform,
                               ChunkResult& result) const {
    for (std::size_t i = chunk.begin; areNewborn && !emitter_.subEmitters.empty() && i < chunk.end;
         ++i)
        result.eventQueue.record(SubEmitterTrigger::Birth, pool.get(i), pool.birth[i]);

    if (emitter_.trail == TrailMode::Strand) {
        updateStrandRoots(pool, chunk, result);
    } else if (uniform) {
        moveUniform(pool, chunk, *uniform, result);
    } else {
        for (std::size_t i = chunk.begin; i < chunk.end; i += dynamics::batchSize)
            moveBatch(pool, {0, i, std::min(i + dynamics::batchSize, chunk.end)}, areNewborn,
                      result);
    }
}

void ParticleSolver::dispatch(const ChunkResult& result, MoveReport& report) const {
    result.eventQueue.dispatch(step_);
    result.impacts.report(step_);
    report.diedEarly |= result.report.diedEarly;
    report.lostUntil = std::max(report.lostUntil, result.report.lostUntil);
    report.needsRemainders |= result.report.needsRemainders;
    report.droppedEvents |= result.eventQueue.overflowed();
}

void ParticleSolver::moveUniform(ParticlePool& pool, Chunk chunk,
                                 const ParticleForces::UniformForce& uniform,
                                 ChunkResult& result) const {
    const FreeFlightCoefficients freeFlight(uniform.acceleration, uniform.drag,
                                            toSeconds(step_.until - step_.interval.begin));

    for (std::size_t first = chunk.begin; first < chunk.end; first += batchGrain) {
        const std::size_t end = std::min(first + batchGrain, chunk.end);
        result.nearIndices.clear();
        BroadPhase nearby;
        if (colliders_->areMany()) {
            geometry::Bounds reach;
            for (std::size_t i = first; i < end; ++i) {
                const glm::vec3 from = pool.positionAt(i);
                addChord(reach, from,
                         from + pool.velocityAt(i) * freeFlight.velocityFactor +
                             freeFlight.displacement,
                         freeFlight.arcMargin);
            }
            nearby = colliders_->broadPhaseWithin(reach);
        }
        advanceFreeFlight(pool, {0, first, end}, freeFlight,
                          colliders_->areMany() ? nearby : colliders_->broadPhase(),
                          result.nearIndices);
        for (const std::size_t i : result.nearIndices)
            result.candidates.push_back({i,
                                         {pool.exactPositionAt(i), pool.velocityAt(i)},
                                         uniform.acceleration,
                                         uniform.drag});
        resolveCollisions(pool, false, result);
        result.report.needsRemainders |= pool.needsRemainders(first, end);
    }
}

void ParticleSolver::moveBatch(ParticlePool& pool, Chunk chunk, bool areNewborn,
                               ChunkResult& result) const {
    const std::size_t first = chunk.begin;
    ParticleBatch batch;
    forces_.load(pool, first, chunk.end, batch);

    // Dying particles overshoot here, but are swept if their place of death matters.
    dynamics::FloatBatch seconds;
    seconds.fillFirst(batch.states.count,
                      static_cast<float>(toSeconds(step_.until - step_.interval.begin)));
    for (std::size_t i = 0; areNewborn && i < batch.states.count; ++i)
        seconds[i] = static_cast<float>(toSeconds(step_.until - pool.birth[first + i]));

    BatchResult integrated;
    dynamics::integrate(
        emitter_.integrator,
        [&](const dynamics::KinematicBatch& states, dynamics::ForceBatch& forces) {
            forces_.evaluate(batch, states, forces);
        },
        batch.states, seconds, integrated.states, integrated.forces);

    if (emitter_.limitsSpeed)
        applySpeedLimits(pool, first, batch, seconds, integrated);

    dynamics::Vec3Batch remainders;
    for (int axis = 0; axis < 3 && pool.optionalArrays.remainders; ++axis)
        std::copy_n(&pool.remainder[axis][first], batch.states.count, remainders[axis].begin());
    pool.storeMoved(first, batch.states, integrated.states);
    listSweepCandidates(pool, first, batch, integrated, areNewborn, result.nearIndices);

    const dynamics::KinematicBatch& to = integrated.states;

    for (std::size_t i = areInRange(to) ? to.count : 0; i < to.count; ++i) {
        if (isInRange(to.position.at(i), to.velocity.at(i)))
            continue;
        std::erase(result.nearIndices, i);
        storeParticle(pool, first + i, pool.get(first + i), batch.states.position.at(i), result);
    }

    for (const std::size_t i : result.nearIndices) {
        const glm::dvec3 remainder =
            pool.optionalArrays.remainders ? remainders.at(i) : glm::vec3(0);
        result.candidates.push_back(
            {first + i,
             {glm::dvec3(batch.states.position.at(i)) + remainder, batch.states.velocity.at(i)},
             integrated.forces.acceleration.at(i),
             integrated.forces.drag[i]});
    }
    resolveCollisions(pool, areNewborn, result);
    result.report.needsRemainders |= pool.needsRemainders(first, chunk.end);
}

void ParticleSolver::resolveCollisions(ParticlePool& pool, bool areNewborn,
                                       ChunkResult& result) const {
    if (planeSolver_ && !areNewborn)
        planeSolver_->resolve(pool, result.candidates, result.impacts);
    for (const CollisionCandidate& candidate : result.candidates) {
        Particle particle = pool.get(candidate.index);
        const dynamics::KinematicState integrated =
            std::exchange(particle.motion, candidate.motion);
        const bool touched = sweptCollision_.advance(
            particle, candidate.acceleration, candidate.drag, result.eventQueue, result.impacts);

        // Being near a collider must not change the method that moves a particle.
        if (!touched && !sweepIsExact_ &&
            sweptCollision_.isClear(particle.motion.position, integrated.position))
            particle.motion = integrated;
        storeParticle(pool, candidate.index, particle, candidate.motion.position, result);
    }
    result.candidates.clear();
}

/// A particle that would end too fast gets the constant acceleration that brings it to the limit.
void ParticleSolver::applySpeedLimits(const ParticlePool& pool, std::size_t first,
                                      const ParticleBatch& batch,
                                      const dynamics::FloatBatch& seconds,
                                      BatchResult& integrated) const {
    for (std::size_t i = 0; i < batch.states.count; ++i) {
        Particle particle = pool.get(first + i);
        particle.motion.velocity = integrated.states.velocity.at(i);
        const glm::vec3 limited = clampToSpeedLimit(emitter_, random_, particle, step_.until);
        if (limited == integrated.states.velocity.at(i) || seconds[i] <= 0)
            continue;

        const glm::vec3 before = batch.states.velocity.at(i);
        integrated.states.position.set(i, (before + limited) * (seconds[i] / 2));
        integrated.states.velocity.set(i, limited);
        integrated.forces.acceleration.set(i, (limited - before) / seconds[i]);
        integrated.forces.drag[i] = 0;
    }
}

void ParticleSolver::updateStrandRoots(const ParticlePool& pool, Chunk chunk,
                                       ChunkResult& result) const {
    for (std::size_t i = chunk.begin; sweepsDying_ && i < chunk.end; ++i) {
        if (pool.death[i] <= step_.until)
            result.eventQueue.record(SubEmitterTrigger::Death, pool.get(i), pool.death[i]);
    }
}

void ParticleSolver::listSweepCandidates(const ParticlePool& pool, std::size_t first,
                                         const ParticleBatch& batch, const BatchResult& integrated,
                                         bool areNewborn, std::vector<std::size_t>& list) const {
    const std::size_t count = batch.states.count;
    const bool takesAll = sweepsAll_ || (areNewborn && !colliders_->broadPhase().empty());
    const bool sticks = emitter_.collision == Collision::Stick && pool.optionalArrays.contacts;
    list.clear();
    for (std::size_t i = 0; (takesAll || sweepsDying_ || sticks) && i < count; ++i) {
        if (takesAll || (sweepsDying_ && pool.death[first + i] <= step_.until) ||
            (sticks && pool.contacts[first + i].stuckTo > 0))
            list.push_back(i);
    }
    if (takesAll || colliders_->broadPhase().empty())
        return;

    // The integrator's chord may be a·t²/2 from the arc's chord, which may be a·t²/4 from the arc.
    // Each particle has its own margin, so its motion never depends on its neighbours in the pool.
    const auto seconds = static_cast<float>(toSeconds(step_.interval.length()));
    dynamics::FloatBatch arcMargin;
    const dynamics::Vec3Batch& acceleration = integrated.forces.acceleration;
    for (std::size_t i = 0; i < count; ++i)
        arcMargin[i] = (std::abs(acceleration[0][i]) + std::abs(acceleration[1][i]) +
                        std::abs(acceleration[2][i])) *
                       seconds * seconds;
    const bool hadAny = !list.empty();
    BroadPhase nearby;
    if (colliders_->areMany()) {
        geometry::Bounds reach;
        for (std::size_t i = 0; i < count; ++i)
            addChord(reach, batch.states.position.at(i), integrated.states.position.at(i),
                     arcMargin[i]);
        nearby = colliders_->broadPhaseWithin(reach);
    }
    findCollisionCandidates(batch.states, integrated.states,
                            colliders_->areMany() ? nearby : colliders_->broadPhase(), arcMargin,
                            list);
    if (hadAny) {
        std::ranges::sort(list);
        list.erase(std::unique(list.begin(), list.end()), list.end());
    }
}

void ParticleSolver::storeParticle(ParticlePool& pool, std::size_t index, Particle particle,
                                   const glm::vec3& start, ChunkResult& result) const {
    particle.motion.velocity = clampToSpeedLimit(emitter_, random_, particle, step_.until);
    if (!isInRange(particle.motion.position, particle.motion.velocity)) {
        result.report.lostUntil = std::max(result.report.lostUntil, particle.death);
        particle.death = std::min(particle.death, step_.until);
    }
    result.report.diedEarly |= particle.death <= step_.until;
    pool.set(index, particle, start);
}

} // namespace ember::particles
