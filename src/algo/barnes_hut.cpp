#include "algo/barnes_hut.h"

namespace ember {
namespace {

constexpr std::uint32_t bodiesPerLeaf = 8;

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
        for (const PointMass& body : members) {
            const glm::vec3 offset = body.position - centre;
            radiusSquared = std::max(radiusSquared, glm::dot(offset, offset));
        }
        groups_.push_back({centre, static_cast<float>(sum.w),
                           std::max(radiusSquared, softeningSquared_) / (opening * opening)});
    }
}

glm::vec3 BarnesHut::pullAt(const glm::vec3& point, std::uint64_t self) const {
    glm::vec3 pull(0);
    const auto add = [&](const glm::vec3& offset, float mass) {
        const float squared = glm::dot(offset, offset) + softeningSquared_;
        pull += offset * (mass / (squared * std::sqrt(squared)));
    };
    tree_.walk(
        [&](const BoxTree::Node& /*node*/, std::uint32_t index) {
            const Group& group = groups_[index];
            const glm::vec3 offset = group.centre - point;
            const bool isFar = glm::dot(offset, offset) > group.nearSquared;
            if (isFar)
                add(offset, group.mass);
            return !isFar;
        },
        [&](std::uint32_t place) {
            if (bodies_[place].key != self)
                add(bodies_[place].position - point, bodies_[place].mass);
        });
    return pull;
}

} // namespace ember
