#pragma once

#include "algo/geometry/box_tree.h"

namespace ember {

struct PointMass {
    glm::vec3 position;
    float mass;
    std::uint64_t key; ///< Tells it from the others, so that it does not pull itself.
};

/// The gravity of many bodies in logarithmic time, by Barnes and Hut's method: a group that looks
/// small from where it is felt pulls as one body.
class BarnesHut {
public:
    /// A group counts as one if its radius over its distance is below `opening`, which is under 1.
    /// Pulls weaken again within `softening` of a body.
    BarnesHut(const std::vector<PointMass>& bodies, float opening, float softening);

    /// The acceleration at `point` for a gravitational constant of 1, from all bodies but `self`.
    glm::vec3 pullAt(const glm::vec3& point, std::uint64_t self) const;

private:
    struct Group {
        glm::vec3 centre;
        float mass;
        float nearSquared; ///< Within this distance, squared, it must be opened.
        glm::mat3 spread;  ///< The second moments of its mass about its centre.
    };

    glm::vec3 pullOfGroup(const Group& group, const glm::vec3& offset) const;

    BoxTree tree_;
    std::vector<PointMass> bodies_; ///< In the tree's order.
    std::vector<Group> groups_;     ///< By node.
    float softeningSquared_;
};

} // namespace ember
