#pragma once

#include "algo/geometry/aabb_tree.h"

namespace ember::dynamics {

/// One body of an N-body simulation.
struct PointMass {
    glm::vec3 position;
    float mass;
    std::uint64_t key; ///< Identifies the body, so that it does not attract itself.
};

/// N-body gravity by the Barnes-Hut method, in logarithmic time per query: a cluster that subtends
/// a small angle at the query point acts as one body.
class BarnesHut {
public:
    /// A cluster acts as one body if its radius over its distance is below `openingAngle`, which
    /// must be less than 1. Attraction weakens within the distance `softening` of a body.
    BarnesHut(const std::vector<PointMass>& bodies, float openingAngle, float softening);

    /// The acceleration at `point` for a gravitational constant of 1, from all bodies but `self`.
    glm::vec3 accelerationAt(const glm::vec3& point, std::uint64_t self) const;

private:
    struct Cluster {
        glm::vec3 centre;
        float mass;
        float openingDistanceSquared; ///< Closer queries must open the cluster.
        glm::mat3 secondMoments;      ///< Of the mass, about `centre`.
    };

    glm::vec3 clusterAcceleration(const Cluster& cluster, const glm::vec3& offset) const;

    geometry::AabbTree tree_;
    std::vector<PointMass> bodies_; ///< In the tree's order.
    std::vector<Cluster> clusters_; ///< By node.
    float softeningSquared_;
};

} // namespace ember::dynamics
