#pragma once

#include "algo/geometry/box_tree.h"
#include "core/hash.h"
#include "sim/capabilities.h"

namespace ember {

/// The objects that agents steer towards, flee from or look for.
using Subjects = std::vector<const Object*>;

/// The named object and all objects with the tag, in order of id. Either argument may be empty.
Subjects objectsMeant(const Document& document, const ObjectId& named, const std::string& tag);

/// The same for the object being stepped, without tagged objects that are isolated from it.
Subjects objectsMeant(const Step& step, const ObjectId& named, const std::string& tag);

/// A point that an agent can aim for, and the object that it belongs to.
struct Target : Body {
    const Object* owner = nullptr;

    /// Set if the target is the nearest point of a zone, and the query point is inside that zone.
    bool surrounds = false;

    /// For a zone, the vector from this point to the zone's centre.
    glm::vec3 inwards{0};

    /// An id that stays the same from step to step.
    std::uint64_t identity() const { return Hasher().text(owner->id).value(id).result(); }
};

/// A searchable set of targets as they are at the start of a step: each agent of a crowd, the
/// nearest point of a zone, and the origin of any other object.
class Targets {
public:
    /// `queryCount` is the expected number of queries. With fewer, a coarser tree is built.
    Targets(const Step& step, const Subjects& subjects, std::size_t askers = SIZE_MAX);
    Targets(const Step& step, const ObjectId& named, const std::string& tag)
        : Targets(step, objectsMeant(step, named, tag)) {}

    const Subjects& subjects() const { return subjects_; }
    const std::vector<Target>& bodies() const { return bodies_; }

    /// The queries skip a target that is exactly at `point`.
    std::optional<Target> nearestTo(const glm::vec3& point, double within = largestNumber) const;

    /// Nearest first.
    std::vector<Target> nearestFew(const glm::vec3& point, std::size_t count) const;

    /// `visit(target, squaredDistance)` may reduce `squaredRange` during the search.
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
