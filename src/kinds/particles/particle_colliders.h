#pragma once

#include "algo/collision/obstacle.h"
#include "algo/geometry/aabb_tree.h"
#include "kinds/particles/emitter.h"
#include "kinds/particles/free_flight.h"
#include "sim/state.h"

namespace ember::particles {

/// A collider in the emitter's simulation space.
struct ParticleCollider {
    std::unique_ptr<collision::Obstacle>
        obstacle; ///< Null while the collider's scale is degenerate.
    double restitution;
    double friction;

    /// The collider's shape in world space and in simulation space. It is set only for a
    /// local-space emitter with sub-emitters.
    struct Shapes {
        collision::ObstacleShape world;
        collision::ObstacleShape local;
    };
    std::optional<Shapes> shapes{};

    /// Transforms a point near the collider to world space, at a fraction of the step. Within a
    /// step the collider moves linearly and the emitter may not, so only the collider's transform
    /// keeps the point on the correct side. Empty without `shapes`.
    std::optional<glm::dvec3> toWorld(const glm::dvec3& point, double fraction) const;
};

/// All that an emitter's particles can collide with in one step.
class ParticleColliders {
public:
    ParticleColliders() = default;
    ParticleColliders(const sim::Step& step, const Emitter& emitter);

    /// Emitters that have the same colliders and collision radius get the same object.
    static std::shared_ptr<const ParticleColliders> of(const sim::Step& step,
                                                       const Emitter& emitter);

    std::span<const ParticleCollider> all() const { return colliders_; }
    const BroadPhase& broadPhase() const { return broadPhase_; }

    /// Whether there are so many that only those near a particle should be tested.
    bool areMany() const { return tree_.has_value(); }

    /// The broad phase without the boxes that are outside `bounds`.
    BroadPhase broadPhaseWithin(const geometry::Bounds& bounds) const;

    /// Calls `visit` with at least every collider that can be touched within `bounds`.
    template <class Visit>
    void forEachNear(const geometry::Bounds& bounds, Visit visit) const {
        for (const std::size_t index : unsorted_)
            visit(colliders_[index]);
        forEachBoxIn(bounds, [&](std::size_t box) { visit(colliders_[boxOwners_[box]]); });
    }

private:
    template <class Visit>
    void forEachBoxIn(const geometry::Bounds& bounds, Visit visit) const {
        if (!tree_)
            return;
        const geometry::AabbTree& tree = *tree_;
        tree.traverse(
            [&](const geometry::AabbTree::Node& node, std::uint32_t /*index*/) {
                return bounds.overlapsSegmentBounds(node.min, node.max);
            },
            [&](std::uint32_t slot) { visit(tree.order[slot]); });
    }

    std::vector<ParticleCollider> colliders_;
    BroadPhase broadPhase_;
    std::optional<geometry::AabbTree> tree_; ///< Of the broad phase's boxes.
    std::vector<std::size_t> boxOwners_;     ///< The collider of each box.
    std::vector<std::size_t> unsorted_;      ///< The colliders that are not in the tree.
};

} // namespace ember::particles
