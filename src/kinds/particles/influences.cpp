#include "kinds/particles/influences.h"

#include "kinds/particles/emitter_space.h"

namespace ember {

Influences::Influences(const Moment& moment, const Emitter& emitter,
                       const Surroundings& surroundings)
    : emitter_(emitter), draws_(moment.document, moment.object), time_(moment.time),
      stepRate_(moment.document.settings().stepRate), massesDiffer_(hasMasses(moment.object)),
      placing_(EmitterSpace::placing(moment)),
      gravity_(surroundings.gravity * glm::dmat3(placing_) * emitter.gravityScale),
      drag_(surroundings.drag), fields_(surroundings.fields, placing_, emitter.gravityScale) {}

std::optional<Influences::Steady> Influences::steady() const {
    if (!fields_.empty() || !barriers_.empty() || !emitter_.dragOverLife.isLevel() ||
        (massesDiffer_ && drag_ > 0))
        return std::nullopt;
    return Steady{gravity_, drag_ + emitter_.dragOverLife.min.at(0)};
}

void Influences::load(const Pool& pool, std::size_t first, std::size_t end, Batch& batch) const {
    const std::size_t count = end - first;
    batch.motions.count = count;
    batch.ids = std::span(pool.id).subspan(first, count);
    for (int axis = 0; axis < 3; ++axis) {
        std::copy_n(&pool.position[axis][first], count, batch.motions.position[axis].begin());
        std::copy_n(&pool.velocity[axis][first], count, batch.motions.velocity[axis].begin());
    }

    batch.inverseMass.fill(1);
    for (std::size_t i = 0; pool.extras.mass && i < count; ++i)
        batch.inverseMass[i] = 1 / pool.mass[first + i];

    batch.ownDrag.fill(static_cast<float>(emitter_.dragOverLife.min.at(0)));
    for (std::size_t i = 0; !emitter_.dragOverLife.isLevel() && i < count; ++i) {
        const Particle span{batch.ids[i], {}, pool.birth[first + i], pool.death[first + i]};
        const double drag =
            draws_.along(emitter_.dragOverLife, span.lifeAt(time_), span.id, Draw::Drag);
        batch.ownDrag[i] = static_cast<float>(std::max(drag, 0.0));
    }
}

void Influences::pullsOn(const Batch& batch, const Motions& motions, Pulls& pulls) const {
    widely([&] {
        for (int axis = 0; axis < 3; ++axis)
            pulls.push[axis].fill(static_cast<float>(gravity_[axis]));
        const auto drag = static_cast<float>(drag_);
        for (std::size_t i = 0; i < motions.count; ++i)
            pulls.drag[i] = drag * batch.inverseMass[i] + batch.ownDrag[i];
    });

    fields_.addTo({motions, batch.ids, draws_.key()}, batch.inverseMass, pulls);
    for (std::size_t i = 0; !barriers_.empty() && i < motions.count; ++i) {
        const Pull barrier = barrierPullAt(motions.position.at(i), batch.inverseMass[i]);
        pulls.push.set(i, pulls.push.at(i) + barrier.push);
        pulls.drag[i] += barrier.drag;
    }
}

Pull Influences::barrierPullAt(const glm::dvec3& point, double inverseMass) const {
    // An integrated spring gains energy, and gains a lot if it turns through a large phase in one
    // step. So the stiffness is limited by the step rate, and damping removes the possible gain.
    constexpr double mostRadiansPerStep = 0.6;
    const double radiansPerSecond =
        std::min(std::sqrt(emitter_.barrierStrength * inverseMass / emitter_.barrierDistance),
                 mostRadiansPerStep * stepRate_);
    const double stiffness = radiansPerSecond * radiansPerSecond;

    const double reach = emitter_.collisionRadius + emitter_.barrierDistance;
    Pull pull;
    for (const Obstacle* obstacle : barriers_) {
        if (const std::optional<glm::dvec3> offset = obstacle->offsetTo(point, reach)) {
            const double depth = reach - glm::length(*offset);
            pull.push += directionOf(*offset, glm::dvec3(0)) * (stiffness * depth);
            pull.drag +=
                static_cast<float>(stiffness * radiansPerSecond / (4 * stepRate_ * stepRate_));
        }
    }
    return pull;
}

bool hasMasses(const Object& object) {
    return object.stored<Emitter>().mass != Range{1, 1} || object.isKeyed(&Emitter::mass);
}

} // namespace ember
