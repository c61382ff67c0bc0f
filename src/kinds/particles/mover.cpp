#include "kinds/particles/mover.h"

#include "kinds/particles/emitter_space.h"
#include "kinds/particles/launcher.h"

#include <utility>

namespace ember {
namespace {

constexpr std::size_t alikeGrain = 16'384;
constexpr std::size_t batchGrain = 8 * batchSize;

std::vector<Wall> wallsOf(const Step& step, const Emitter& emitter) {
    const auto undoAt = [&](Ticks time) {
        return glm::inverse(EmitterSpace::placing({step.document, step.object, time}));
    };
    std::vector<Wall> walls;
    std::vector<Collider> met = step.surroundings.colliders;
    for (const Water& water : step.surroundings.waters)
        met.push_back(water.surface);
    for (Collider& collider : met) {
        std::optional<Wall::Placings> placings;
        if (emitter.space == Space::Local) {
            const ObstacleShape world = collider.shape;
            collider.shape.begin = undoAt(step.whole.begin) * world.begin;
            collider.shape.end = undoAt(step.whole.end) * world.end;
            if (!emitter.spawns.empty())
                placings = {world, collider.shape};
        }
        walls.push_back({Obstacle::make(collider.shape, emitter.collisionRadius),
                         collider.restitution, collider.friction, placings});
    }
    return walls;
}

glm::vec4 planeOf(const Panel& panel) {
    return {panel.normal(), -glm::dot(panel.normal(), panel.centre())};
}

Hazards hazardsOf(const std::vector<Wall>& walls, const Step& step, double radius) {
    const double end = toSeconds(step.until - step.whole.begin) / toSeconds(step.whole.length());
    Hazards hazards;
    for (const Wall& wall : walls) {
        if (!wall.obstacle)
            continue;
        if (const std::optional<Panel> first = wall.obstacle->panelAt(0)) {
            const Panel last = wall.obstacle->panelAt(end).value();
            const double margin = radius + 4 * std::max(first->skin(), last.skin());
            hazards.planes.push_back({planeOf(*first), planeOf(last), static_cast<float>(margin)});
        } else {
            const Bounds bounds = wall.obstacle->bounds();
            hazards.boxes.push_back({bounds.low, bounds.high});
        }
    }
    return hazards;
}

bool isInRange(const glm::vec3& position, const glm::vec3& velocity) {
    const auto along = [&](int axis) {
        return std::abs(position[axis]) + std::abs(velocity[axis]);
    };
    return along(0) + along(1) + along(2) < Mover::furthest;
}

bool areInRange(const Motions& motions) {
    int strays = 0;
    widely([&] {
        int found = 0;
        for (std::size_t i = 0; i < motions.count; ++i)
            found += isInRange(motions.position.at(i), motions.velocity.at(i)) ? 0 : 1;
        strays = found;
    });
    return strays == 0;
}

} // namespace

Mover::Mover(const Step& step)
    : step_(step), emitter_(step.object.settingsAt<Emitter>(step.whole.middle())),
      draws_(step.document, step.object), walls_(wallsOf(step, emitter_)),
      hazards_(hazardsOf(walls_, step, emitter_.collisionRadius)),
      influences_({step.document, step.object, step.whole.middle()}, emitter_, step.surroundings),
      tracer_(step, emitter_, walls_),
      isTracedExactly_(emitter_.integrator == Integrator::Leapfrog &&
                       !influences_.hasQuadraticDrag()),
      floor_(isTracedExactly_ ? Floor::among(walls_, step, emitter_, draws_) : std::nullopt),
      tracesAll_(spawnsOn(emitter_, Trigger::InFlight)),
      tracesDying_(spawnsOn(emitter_, Trigger::Death)) {
    for (const Wall& wall : walls_) {
        if (wall.obstacle && emitter_.collision == Collision::Soft)
            influences_.addBarrier(*wall.obstacle);
    }
}

Mover::Report Mover::move(Pool& pool, std::size_t first, bool areNewborn) const {
    const bool isPlain = !areNewborn && !tracesAll_ && !tracesDying_ && !emitter_.limitsSpeed &&
                         emitter_.collision != Collision::Stick &&
                         emitter_.integrator == Integrator::Leapfrog;
    const std::optional<Influences::Steady> pull = isPlain ? influences_.steady() : std::nullopt;

    const std::size_t count = pool.size() - first;
    const std::size_t grain = pull ? alikeGrain : batchGrain;
    const std::size_t chunks = std::max<std::size_t>(chunkCount(count, grain), 1);
    std::vector<Outcome> outcomes(chunks, {Spawner(emitter_, Spawner::mostEvents / chunks)});
    forEachChunk(count, grain, [&](Chunk part) {
        const Chunk chunk{part.index, first + part.begin, first + part.end};
        Outcome& outcome = outcomes[chunk.index];
        for (std::size_t i = chunk.begin; areNewborn && !emitter_.spawns.empty() && i < chunk.end;
             ++i)
            outcome.spawner.note(Trigger::Birth, pool.get(i), pool.birth[i]);

        if (emitter_.trail == Trail::Strand) {
            stayRooted(pool, chunk, outcome);
        } else if (pull) {
            moveAlike(pool, chunk, *pull, outcome);
        } else {
            for (std::size_t i = chunk.begin; i < chunk.end; i += batchSize)
                moveBatch(pool, {0, i, std::min(i + batchSize, chunk.end)}, areNewborn, outcome);
        }
    });

    Report report;
    for (const Outcome& outcome : outcomes) {
        outcome.spawner.raise(step_);
        report.diedEarly |= outcome.report.diedEarly;
        report.lostAny |= outcome.report.lostAny;
        report.needsRemainders |= outcome.report.needsRemainders;
        report.droppedEvents |= outcome.spawner.overflowed();
    }
    return report;
}

void Mover::moveAlike(Pool& pool, Chunk chunk, const Influences::Steady& pull,
                      Outcome& outcome) const {
    // An arc strays from its chord by at most a·t²/8; twice that leaves room for drag.
    const double seconds = toSeconds(step_.until - step_.whole.begin);
    const Flight flight(pull.drag, seconds);
    const FreeFlight free{
        static_cast<float>(flight.decay), static_cast<float>(flight.reach),
        pull.acceleration * flight.fall, pull.acceleration * flight.reach,
        static_cast<float>(glm::length(pull.acceleration) * seconds * seconds / 4)};

    for (std::size_t first = chunk.begin; first < chunk.end; first += batchGrain) {
        const std::size_t end = std::min(first + batchGrain, chunk.end);
        outcome.near.clear();
        flyFreely(pool, {0, first, end}, free, hazards_, outcome.near);
        for (const std::size_t i : outcome.near)
            outcome.approaches.push_back(
                {i, {pool.exactPositionAt(i), pool.velocityAt(i)}, pull.acceleration, pull.drag});
        trace(pool, false, outcome);
        outcome.report.needsRemainders |= pool.needsRemainders(first, end);
    }
}

void Mover::moveBatch(Pool& pool, Chunk chunk, bool areNewborn, Outcome& outcome) const {
    const std::size_t first = chunk.begin;
    Batch batch;
    influences_.load(pool, first, chunk.end, batch);

    // Dying particles overshoot here, but are swept if their place of death matters.
    Lane seconds;
    seconds.fill(static_cast<float>(toSeconds(step_.until - step_.whole.begin)));
    for (std::size_t i = 0; areNewborn && i < batch.motions.count; ++i)
        seconds[i] = static_cast<float>(toSeconds(step_.until - pool.birth[first + i]));

    Stride stride;
    integrate(
        emitter_.integrator,
        [&](const Motions& motions, Pulls& pulls) { influences_.pullsOn(batch, motions, pulls); },
        batch.motions, seconds, stride.motions, stride.pulls);

    if (emitter_.limitsSpeed)
        keepToSpeedLimits(pool, first, batch, seconds, stride);

    Lanes3 remainders;
    for (int axis = 0; axis < 3 && pool.extras.remainders; ++axis)
        std::copy_n(&pool.remainder[axis][first], batch.motions.count, remainders[axis].begin());
    pool.storeMoved(first, batch.motions, stride.motions);
    listForTracing(pool, first, batch, stride, areNewborn, outcome.near);

    const Motions& to = stride.motions;

    for (std::size_t i = areInRange(to) ? to.count : 0; i < to.count; ++i) {
        if (isInRange(to.position.at(i), to.velocity.at(i)))
            continue;
        std::erase(outcome.near, i);
        finish(pool, first + i, pool.get(first + i), batch.motions.position.at(i), outcome);
    }

    for (const std::size_t i : outcome.near) {
        const glm::dvec3 rest = pool.extras.remainders ? remainders.at(i) : glm::vec3(0);
        outcome.approaches.push_back(
            {first + i,
             {glm::dvec3(batch.motions.position.at(i)) + rest, batch.motions.velocity.at(i)},
             stride.pulls.push.at(i),
             stride.pulls.drag[i]});
    }
    trace(pool, areNewborn, outcome);
    outcome.report.needsRemainders |= pool.needsRemainders(first, chunk.end);
}

void Mover::trace(Pool& pool, bool areNewborn, Outcome& outcome) const {
    if (floor_ && !areNewborn)
        floor_->meet(pool, outcome.approaches);
    for (const Approach& approach : outcome.approaches) {
        Particle particle = pool.get(approach.index);
        const Motion integrated = std::exchange(particle.motion, approach.motion);
        const bool touched =
            tracer_.follow(particle, approach.push, approach.drag, outcome.spawner);

        // Being near a collider must not change the method that moves a particle.
        if (!touched && !isTracedExactly_ &&
            tracer_.isClear(particle.motion.position, integrated.position))
            particle.motion = integrated;
        finish(pool, approach.index, particle, approach.motion.position, outcome);
    }
    outcome.approaches.clear();
}

/// A particle that would end too fast gets the constant acceleration that brings it to the limit.
void Mover::keepToSpeedLimits(const Pool& pool, std::size_t first, const Batch& batch,
                              const Lane& seconds, Stride& stride) const {
    for (std::size_t i = 0; i < batch.motions.count; ++i) {
        Particle particle = pool.get(first + i);
        particle.motion.velocity = stride.motions.velocity.at(i);
        const glm::vec3 limited = withinSpeedLimit(emitter_, draws_, particle, step_.until);
        if (limited == stride.motions.velocity.at(i) || seconds[i] <= 0)
            continue;

        const glm::vec3 before = batch.motions.velocity.at(i);
        stride.motions.position.set(i, (before + limited) * (seconds[i] / 2));
        stride.motions.velocity.set(i, limited);
        stride.pulls.push.set(i, (limited - before) / seconds[i]);
        stride.pulls.drag[i] = 0;
    }
}

void Mover::stayRooted(const Pool& pool, Chunk chunk, Outcome& outcome) const {
    for (std::size_t i = chunk.begin; tracesDying_ && i < chunk.end; ++i) {
        if (pool.death[i] <= step_.until)
            outcome.spawner.note(Trigger::Death, pool.get(i), pool.death[i]);
    }
}

void Mover::listForTracing(const Pool& pool, std::size_t first, const Batch& batch,
                           const Stride& stride, bool areNewborn,
                           std::vector<std::size_t>& list) const {
    const std::size_t count = batch.motions.count;
    const bool takesAll = tracesAll_ || (areNewborn && !hazards_.empty());
    const bool sticks = emitter_.collision == Collision::Stick && pool.extras.contacts;
    list.clear();
    for (std::size_t i = 0; (takesAll || tracesDying_ || sticks) && i < count; ++i) {
        if (takesAll || (tracesDying_ && pool.death[first + i] <= step_.until) ||
            (sticks && pool.contacts[first + i].stuckTo > 0))
            list.push_back(i);
    }
    if (takesAll || hazards_.empty())
        return;

    // The integrator's chord may be a·t²/2 from the arc's chord, which may be a·t²/4 from the arc.
    // Each particle has its own margin, so its motion never depends on its neighbours in the pool.
    const auto seconds = static_cast<float>(toSeconds(step_.whole.length()));
    Lane slack;
    const Lanes3& push = stride.pulls.push;
    for (std::size_t i = 0; i < count; ++i)
        slack[i] = (std::abs(push[0][i]) + std::abs(push[1][i]) + std::abs(push[2][i])) * seconds *
                   seconds;
    const bool hadAny = !list.empty();
    findNearHazards(batch.motions, stride.motions, hazards_, slack, list);
    if (hadAny) {
        std::ranges::sort(list);
        list.erase(std::unique(list.begin(), list.end()), list.end());
    }
}

void Mover::finish(Pool& pool, std::size_t index, Particle particle, const glm::vec3& start,
                   Outcome& outcome) const {
    particle.motion.velocity = withinSpeedLimit(emitter_, draws_, particle, step_.until);
    if (!isInRange(particle.motion.position, particle.motion.velocity)) {
        particle.death = std::min(particle.death, step_.until);
        outcome.report.lostAny = true;
    }
    outcome.report.diedEarly |= particle.death <= step_.until;
    pool.set(index, particle, start);
}

} // namespace ember
