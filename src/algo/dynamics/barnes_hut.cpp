#include "algo/dynamics/barnes_hut.h"

namespace ember {
namespace {

constexpr std::uint32_t bodiesPerLeaf = 8;
constexpr std::size_t smallestKnot = 64;

std::vector<Bounds> placesOf(const std::vector<PointMass>& bodies) {
    std::vector<Bounds> places;
    places.reserve(bodies.size());
    for (const PointMass& body : bodies)
        places.push_back({body.position, body.position});
    return places;
}

} // namespace

BarnesHut::BarnesHut(const std::vector<PointMass>& bodies, float opening, float softening)
    : tree_(placesOf(bodies), bodiesPerLeaf), softeningSquared_(softening * softening) {
    for (const std::uint32_t index : tree_.order)
        bodies_.push_back(bodies[index]);

    for (const BoxTree::Node& node : tree_.nodes) {
        const auto members = std::span(bodies_).subspan(node.begin, node.end - node.begin);
        glm::dvec4 sum(0);
        for (const PointMass& body : members)
            sum += glm::dvec4(body.position, 1) * static_cast<double>(body.mass);

        const glm::vec3 centre = sum / sum.w;
        float radiusSquared = 0;
        glm::mat3 spread(0);
        for (const PointMass& body : members) {
            const glm::vec3 offset = body.position - centre;
            radiusSquared = std::max(radiusSquared, glm::dot(offset, offset));
            spread += glm::outerProduct(offset * body.mass, offset);
        }
        // A cluster well within the softening length acts as one mass at any distance, and a body's
        // own contribution to it is negligible. Without this, a burst from a point would cost
        // O(n²).
        const bool isKnot = members.size() >= smallestKnot &&
                            4 * radiusSquared < softeningSquared_ * opening * opening;
        const float nearSquared = std::max(radiusSquared, softeningSquared_) / (opening * opening);
        groups_.push_back({centre, static_cast<float>(sum.w), isKnot ? -1 : nearSquared, spread});
    }
}

glm::vec3 BarnesHut::pullAt(const glm::vec3& point, std::uint64_t self) const {
    glm::vec3 pull(0);
    tree_.walk(
        [&](const BoxTree::Node& /*node*/, std::uint32_t index) {
            const Group& group = groups_[index];
            const glm::vec3 offset = group.centre - point;
            const bool isFar = glm::dot(offset, offset) > group.nearSquared;
            if (isFar)
                pull += pullOfGroup(group, offset);
            return !isFar;
        },
        [&](std::uint32_t place) {
            const PointMass& body = bodies_[place];
            const glm::vec3 offset = body.position - point;
            const float squared = glm::dot(offset, offset) + softeningSquared_;
            if (body.key != self)
                pull += offset * (body.mass / (squared * std::sqrt(squared)));
        });
    return pull;
}

/// The Taylor series of the softened acceleration about the centre of mass, up to the quadrupole.
/// Without that term, accelerations within a flat disc are about 2% out.
glm::vec3 BarnesHut::pullOfGroup(const Group& group, const glm::vec3& offset) const {
    const float perSquare = 1 / (glm::dot(offset, offset) + softeningSquared_);
    const glm::vec3 leaning = group.spread * offset * perSquare;
    const float trace = group.spread[0][0] + group.spread[1][1] + group.spread[2][2];
    const float straight =
        group.mass + (7.5F * glm::dot(offset, leaning) - 1.5F * trace) * perSquare;
    return (offset * straight - 3.0F * leaning) * (perSquare * std::sqrt(perSquare));
}

} // namespace ember
