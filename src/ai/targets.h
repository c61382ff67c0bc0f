#pragma once

#include "algo/geometry/box_tree.h"
#include "core/hash.h"
#include "sim/capabilities.h"

namespace ember {

using Subjects = std::vector<const Object*>;

/// The named object and all with the tag, in order of id. Either may be empty.
Subjects objectsMeant(const Document& document, const ObjectId& named, const std::string& tag);

/// The same for the object that is being stepped, less those that are isolated from it.
Subjects objectsMeant(const Step& step, const ObjectId& named, const std::string& tag);

/// A body, and the object that it is or belongs to.
struct Target : Body {
    const Object* owner = nullptr;

    /// Set if it is the nearest point of a zone, and the one who asked is inside.
    bool surrounds = false;

    /// From there to the middle of the zone.
    glm::vec3 inwards{0};

    /// The same from step to step.
    std::uint64_t identity() const { return Hasher().text(owner->id).value(id).result(); }
};

/// The bodies of some objects as they are when a step begins: each agent of a crowd, the nearest
/// point of a zone, and the origin of anything else.
class Targets {
public:
    /// The fewer `askers` there are, the less it is worth sorting the bodies for them.
    Targets(const Step& step, const Subjects& subjects, std::size_t askers = SIZE_MAX);
    Targets(const Step& step, const ObjectId& named, const std::string& tag)
        : Targets(step, objectsMeant(step, named, tag)) {}

    const Subjects& subjects() const { return subjects_; }
    const std::vector<Target>& bodies() const { return bodies_; }

    /// These pass over the body at `point` itself.
    std::optional<Target> nearestTo(const glm::vec3& point, double within = largestNumber) const;

    /// Nearest first.
    std::vector<Target> nearestFew(const glm::vec3& point, std::size_t count) const;

    /// `visit(target, squaredDistance)` may shorten the reach.
    template <class Visit>
    void forEachWithin(const glm::vec3& point, const float& squaredReach, Visit visit) const {
        const auto consider = [&](const Target& target) {
            const float squared = glm::dot(target.position - point, target.position - point);
            if (squared > 0 && squared < squaredReach)
                visit(target, squared);
        };
        for (const auto& [owner, region] : zones_)
            consider(partOf(*owner, region, point));
        if (bodies_.empty())
            return;
        tree_.walk(
            [&](const BoxTree::Node& node, std::uint32_t /*index*/) {
                const glm::vec3 gap = point - glm::clamp(point, node.low, node.high);
                return glm::dot(gap, gap) < squaredReach;
            },
            [&](std::uint32_t place) { consider(bodies_[tree_.order[place]]); });
    }

private:
    static Target partOf(const Object& zone, const Region& region, const glm::dvec3& point);

    Subjects subjects_;
    std::vector<std::pair<const Object*, Region>> zones_;
    std::vector<Target> bodies_;
    BoxTree tree_{{}, 1};
};

} // namespace ember
