#pragma once

#include "algo/box_tree.h"
#include "sim/behaviour.h"

namespace ember {

/// In order of id. None for an empty tag.
std::vector<const Object*> objectsTagged(const Document& document, const std::string& tag);

/// The bodies that a behaviour is about, as they are when a step begins: each agent of a flock,
/// and the origin of any other object.
class Targets {
public:
    Targets(const Step& step, const ObjectId& named, const std::string& tag);

    /// These pass over the body at `point` itself.
    const Body* nearestTo(const glm::vec3& point, double within = largestNumber) const;

    template <class Visit>
    void forEachWithin(const glm::vec3& point, const float& squaredReach, Visit visit) const {
        if (bodies_.empty())
            return;
        tree_.walk(
            [&](const BoxTree::Node& node, std::uint32_t /*index*/) {
                const glm::vec3 gap = point - glm::clamp(point, node.low, node.high);
                return glm::dot(gap, gap) < squaredReach;
            },
            [&](std::uint32_t place) {
                const Body& body = bodies_[tree_.order[place]];
                const float squared = glm::dot(body.position - point, body.position - point);
                if (squared > 0 && squared < squaredReach)
                    visit(body, squared);
            });
    }

private:
    std::vector<Body> bodies_;
    BoxTree tree_;
};

} // namespace ember
