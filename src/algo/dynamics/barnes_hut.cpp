#include "algo/dynamics/barnes_hut.h"

namespace ember::dynamics {
namespace {

constexpr std::uint32_t bodiesPerLeaf = 8;
constexpr std::size_t minDenseClusterSize = 64;

std::vector<geometry::Bounds> pointBoundsOf(const std::vector<PointMass>& bodies) {
    std::vector<geometry::Bounds> boxes;
    boxes.reserve(bodies.size());
    for (const PointMass& body : bodies)
        boxes.push_back({body.position, body.position});
    return boxes;
}

} // namespace

BarnesHut::BarnesHut(const std::vector<PointMass>& bodies, float openingAngle, float softening)
    : tree_(pointBoundsOf(bodies), bodiesPerLeaf), softeningSquared_(softening * softening) {
    for (const std::uint32_t index : tree_.order)
        bodies_.push_back(bodies[index]);

    for (const geometry::AabbTree::Node& node : tree_.nodes) {
        const auto members = std::span(bodies_).subspan(node.begin, node.end - node.begin);
        glm::dvec4 sum(0);
        for (const PointMass& body : members)
            sum += glm::dvec4(body.position, 1) * static_cast<double>(body.mass);

        const glm::vec3 centre = sum / sum.w;
        float radiusSquared = 0;
        glm::mat3 secondMoments(0);
        for (const PointMass& body : members) {
            const glm::vec3 offset = body.position - centre;
            radiusSquared = std::max(radiusSquared, glm::dot(offset, offset));
            secondMoments += glm::outerProduct(offset * body.mass, offset);
        }
        // A cluster well within the softening length acts as one mass at any distance, and a body's
        // own contribution to it is negligible. Without this, a burst from a point would cost
        // O(n²).
        const bool isDenseCluster =
            members.size() >= minDenseClusterSize &&
            4 * radiusSquared < softeningSquared_ * openingAngle * openingAngle;
        const float openingDistanceSquared =
            std::max(radiusSquared, softeningSquared_) / (openingAngle * openingAngle);
        clusters_.push_back({centre, static_cast<float>(sum.w),
                             isDenseCluster ? -1 : openingDistanceSquared, secondMoments});
    }
}

glm::vec3 BarnesHut::accelerationAt(const glm::vec3& point, std::uint64_t self) const {
    glm::vec3 acceleration(0);
    tree_.traverse(
        [&](const geometry::AabbTree::Node& /*node*/, std::uint32_t index) {
            const Cluster& cluster = clusters_[index];
            const glm::vec3 offset = cluster.centre - point;
            const bool isFar = glm::dot(offset, offset) > cluster.openingDistanceSquared;
            if (isFar)
                acceleration += clusterAcceleration(cluster, offset);
            return !isFar;
        },
        [&](std::uint32_t slot) {
            const PointMass& body = bodies_[slot];
            const glm::vec3 offset = body.position - point;
            const float squared = glm::dot(offset, offset) + softeningSquared_;
            if (body.key != self)
                acceleration += offset * (body.mass / (squared * std::sqrt(squared)));
        });
    return acceleration;
}

/// The Taylor series of the softened acceleration about the centre of mass, up to the quadrupole.
/// Without that term, accelerations within a flat disc are about 2% out.
glm::vec3 BarnesHut::clusterAcceleration(const Cluster& cluster, const glm::vec3& offset) const {
    const float inverseSquared = 1 / (glm::dot(offset, offset) + softeningSquared_);
    const glm::vec3 quadrupoleTerm = cluster.secondMoments * offset * inverseSquared;
    const float trace =
        cluster.secondMoments[0][0] + cluster.secondMoments[1][1] + cluster.secondMoments[2][2];
    const float radialTerm =
        cluster.mass + (7.5F * glm::dot(offset, quadrupoleTerm) - 1.5F * trace) * inverseSquared;
    return (offset * radialTerm - 3.0F * quadrupoleTerm) *
           (inverseSquared * std::sqrt(inverseSquared));
}

} // namespace ember::dynamics
