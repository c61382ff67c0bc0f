#include "kinds/particles/ballistic_solver.h"

#include "kinds/particles/emitter_space.h"
#include "kinds/particles/free_flight.h"
#include "kinds/particles/velocity_over_life.h"

#include <atomic>

namespace ember::particles {

std::optional<double> BallisticSolver::ownDragOf(const model::Object& object) {
    const auto& emitter = object.stored<Emitter>();
    const bool isBallistic =
        emitter.integrator == dynamics::Integrator::Leapfrog && emitter.subEmitters.empty() &&
        !emitter.limitsSpeed && emitter.collision != Collision::Stick &&
        emitter.trail != TrailMode::Strand && !emitter.keepsTrailsAfterDeath() &&
        !shapesVelocityOverLife(emitter) && emitter.dragOverLife.isConstant() &&
        !object.isKeyed(&Emitter::gravityScale);
    return isBallistic ? std::optional(emitter.dragOverLife.min.at(0)) : std::nullopt;
}

std::optional<BallisticSolver> BallisticSolver::tryCreate(const EmitterStep& step) {
    const sim::Influences& influences = step.influences;
    if (!step.emitter.ballisticDrag || !influences.fields.empty() ||
        !influences.colliders.empty() || !influences.waters.empty() ||
        (step.emitter.optionalArrays.mass && influences.drag > 0))
        return std::nullopt;
    return BallisticSolver(step, *step.emitter.ballisticDrag);
}

BallisticSolver::BallisticSolver(const EmitterStep& step, double ownDrag)
    : span_{step.interval.begin, step.until}, acceleration_(step.influences.gravity),
      outerDrag_(step.influences.drag), ownDrag_(ownDrag) {
    if (step.emitter.stored.space == SimulationSpace::Local)
        acceleration_ = acceleration_ * glm::dmat3(EmitterSpace::transformAt(
                                            {step.document, step.object, step.interval.middle()}));
    acceleration_ *= step.emitter.stored.gravityScale;
}

MoveReport BallisticSolver::moveAll(ParticlePool& pool) const {
    const FreeFlightCoefficients flight(acceleration_, outerDrag_ + ownDrag_,
                                        toSeconds(span_.length()));
    std::atomic<bool> needsRemainders = false;
    forEachChunk(pool.size(), freeFlightGrain, [&](Chunk chunk) {
        if (advanceUnobstructed(pool, chunk, flight))
            needsRemainders = true;
    });
    return {.needsRemainders = needsRemainders};
}

MoveReport BallisticSolver::moveNewborn(ParticlePool& pool, std::size_t first) const {
    const glm::vec3 acceleration = acceleration_;
    const float drag = static_cast<float>(outerDrag_) + static_cast<float>(ownDrag_);
    std::atomic<bool> lostAny = false;
    std::atomic<bool> needsRemainders = false;
    forEachChunk(pool.size() - first, freeFlightGrain, [&](Chunk chunk) {
        for (std::size_t i = first + chunk.begin; i < first + chunk.end; ++i) {
            const dynamics::FloatBallisticStep flight(
                drag, static_cast<float>(toSeconds(span_.end - pool.birth[i])));
            const glm::vec3 velocity = pool.velocityAt(i);
            pool.storeMoved(
                i, velocity * flight.velocityFactor + acceleration * flight.accelerationFactor,
                velocity * flight.velocityDecay + acceleration * flight.velocityFactor);
            if (!isInRange(pool.positionAt(i), pool.velocityAt(i)))
                lostAny = true;
            if (pool.needsRemainders(i))
                needsRemainders = true;
        }
    });

    MoveReport report{.diedEarly = lostAny, .needsRemainders = needsRemainders};
    for (std::size_t i = first; report.diedEarly && i < pool.size(); ++i) {
        if (!isInRange(pool.positionAt(i), pool.velocityAt(i))) {
            report.lostUntil = std::max(report.lostUntil, pool.death[i]);
            pool.death[i] = std::min(pool.death[i], span_.end);
        }
    }
    return report;
}

} // namespace ember::particles
