#include "kinds/particles/particle_colliders.h"

#include "core/borrow.h"
#include "core/memoize.h"
#include "kinds/particles/emitter_space.h"

namespace ember::particles {
namespace {

constexpr std::size_t minBoxesForTree = 8;

std::vector<ParticleCollider> gatherParticleColliders(const sim::Step& step,
                                                      const Emitter& emitter) {
    const auto worldToLocalAt = [&](Ticks time) {
        return glm::inverse(EmitterSpace::transformAt({step.document, step.object, time}));
    };
    std::vector<ParticleCollider> colliders;
    std::vector<sim::Collider> worldColliders = step.influences.colliders;
    for (const sim::Water& water : step.influences.waters)
        worldColliders.push_back(water.surface);
    for (sim::Collider& collider : worldColliders) {
        std::optional<ParticleCollider::Shapes> shapes;
        if (emitter.space == SimulationSpace::Local) {
            const collision::ObstacleShape world = collider.shape;
            collider.shape.beginTransform =
                worldToLocalAt(step.interval.begin) * world.beginTransform;
            collider.shape.endTransform = worldToLocalAt(step.interval.end) * world.endTransform;
            if (!emitter.subEmitters.empty())
                shapes = {world, collider.shape};
        }
        colliders.push_back({collision::Obstacle::make(collider.shape, emitter.collisionRadius),
                             collider.restitution, collider.friction, shapes});
    }
    return colliders;
}

glm::vec4 planeOf(const collision::CollisionQuad& quad) {
    return {quad.normal(), -glm::dot(quad.normal(), quad.centre())};
}

BroadPhase buildParticleBroadPhase(const std::vector<ParticleCollider>& colliders,
                                   const sim::Step& step, double radius) {
    const double end =
        toSeconds(step.until - step.interval.begin) / toSeconds(step.interval.length());
    BroadPhase broadPhase;
    for (const ParticleCollider& collider : colliders) {
        if (!collider.obstacle)
            continue;
        if (const std::optional<collision::CollisionQuad> first = collider.obstacle->quadAt(0)) {
            const collision::CollisionQuad last = collider.obstacle->quadAt(end).value();
            const double margin = radius + 4 * std::max(first->skinWidth(), last.skinWidth());
            broadPhase.planes.push_back(
                {planeOf(*first), planeOf(last), static_cast<float>(margin)});
        } else {
            const geometry::Bounds bounds = collider.obstacle->bounds();
            broadPhase.boxes.push_back({bounds.min, bounds.max});
        }
    }
    return broadPhase;
}

} // namespace

std::optional<glm::dvec3> ParticleCollider::toWorld(const glm::dvec3& point,
                                                    double fraction) const {
    const auto transformOf = [&](const collision::ObstacleShape& shape) {
        return shape.beginTransform + (shape.endTransform - shape.beginTransform) * fraction;
    };
    const std::optional<glm::dmat4> inverse =
        shapes ? geometry::tryInverse(transformOf(shapes->local)) : std::nullopt;
    return inverse ? std::optional(
                         geometry::transformPoint(transformOf(shapes->world) * *inverse, point))
                   : std::nullopt;
}

ParticleColliders::ParticleColliders(const sim::Step& step, const Emitter& emitter)
    : colliders_(gatherParticleColliders(step, emitter)),
      broadPhase_(buildParticleBroadPhase(colliders_, step, emitter.collisionRadius)) {
    const bool usesTree = broadPhase_.boxes.size() >= minBoxesForTree;
    std::vector<geometry::Bounds> boxes;
    for (std::size_t i = 0; i < colliders_.size(); ++i) {
        const collision::Obstacle* obstacle = colliders_[i].obstacle.get();
        if (obstacle && usesTree && !obstacle->quadAt(0)) {
            // The margin covers the rounding of the tree's boxes to single precision.
            const geometry::Bounds exact = obstacle->bounds();
            boxes.emplace_back().add(exact.min, collision::skinWidthAt(exact.min));
            boxes.back().add(exact.max, collision::skinWidthAt(exact.max));
            boxOwners_.push_back(i);
        } else if (obstacle) {
            unsorted_.push_back(i);
        }
    }
    if (usesTree)
        tree_.emplace(boxes, 2);
}

std::shared_ptr<const ParticleColliders> ParticleColliders::of(const sim::Step& step,
                                                               const Emitter& emitter) {
    static const ParticleColliders none;
    if (step.influences.colliders.empty() && step.influences.waters.empty())
        return borrow(none);
    if (step.influences.sharingKey == 0 || step.influences.colliders.size() < minBoxesForTree ||
        emitter.space == SimulationSpace::Local)
        return std::make_shared<const ParticleColliders>(step, emitter);
    return memoize<ParticleColliders, 4>(
        std::tuple(step.influences.sharingKey, step.until, emitter.collisionRadius),
        [&] { return ParticleColliders(step, emitter); });
}

BroadPhase ParticleColliders::broadPhaseWithin(const geometry::Bounds& bounds) const {
    BroadPhase nearby{broadPhase_.planes, {}};
    forEachBoxIn(bounds, [&](std::size_t box) { nearby.boxes.push_back(broadPhase_.boxes[box]); });
    return nearby;
}

} // namespace ember::particles
