#pragma once

#include "algo/geometry/aabb_tree.h"
#include "core/hash.h"
#include "sim/capabilities.h"

namespace ember::ai {

/// The objects that agents steer towards, flee from or look for.
using TargetObjects = std::vector<const model::Object*>;

/// The named object and all objects with the tag, in order of id. Either argument may be empty.
TargetObjects findTargetObjects(const model::Document& document, const model::ObjectId& named,
                                const std::string& tag);

/// The same for the object being stepped, without tagged objects that are isolated from it.
TargetObjects findTargetObjects(const sim::Step& step, const model::ObjectId& named,
                                const std::string& tag);

/// A point that an agent can aim for, and the object that it belongs to.
struct Target : agents::AgentState {
    const model::Object* owner = nullptr;

    /// Set if the target is the nearest point of a zone, and the query point is inside that zone.
    bool containsQuery = false;

    /// For a zone, the vector from this point to the zone's centre.
    glm::vec3 toZoneCentre{0};

    /// An id that stays the same from step to step.
    std::uint64_t identity() const { return Hasher().text(owner->id).value(id).result(); }
};

/// A searchable set of targets as they are at the start of a step: each agent of a crowd, the
/// nearest point of a zone, and the origin of any other object.
class TargetSet {
public:
    /// `queryCount` is the expected number of queries. With fewer, a coarser tree is built.
    TargetSet(const sim::Step& step, const TargetObjects& subjects,
              std::size_t queryCount = SIZE_MAX);
    TargetSet(const sim::Step& step, const model::ObjectId& named, const std::string& tag)
        : TargetSet(step, findTargetObjects(step, named, tag)) {}

    const TargetObjects& subjects() const { return subjects_; }
    const std::vector<Target>& bodies() const { return bodies_; }

    /// The queries skip a target that is exactly at `point`.
    std::optional<Target> nearestTo(const glm::vec3& point,
                                    double maxDistance = model::maxPropertyValue) const;

    /// Nearest first.
    std::vector<Target> nearestN(const glm::vec3& point, std::size_t count) const;

    /// `visit(target, squaredDistance)` may reduce `squaredRange` during the search.
    template <class Visit>
    void forEachWithin(const glm::vec3& point, const float& squaredRange, Visit visit) const {
        const auto consider = [&](const Target& target) {
            const float squared = glm::dot(target.position - point, target.position - point);
            if (squared > 0 && squared < squaredRange)
                visit(target, squared);
        };
        for (const auto& [owner, region] : zones_)
            consider(zoneTarget(*owner, region, point));
        if (bodies_.empty())
            return;
        tree_.traverse(
            [&](const geometry::AabbTree::Node& node, std::uint32_t /*index*/) {
                const glm::vec3 gap = point - glm::clamp(point, node.min, node.max);
                return glm::dot(gap, gap) < squaredRange;
            },
            [&](std::uint32_t slotIndex) { consider(bodies_[tree_.order[slotIndex]]); });
    }

private:
    static Target zoneTarget(const model::Object& zone, const geometry::Region& region,
                             const glm::dvec3& point);

    TargetObjects subjects_;
    std::vector<std::pair<const model::Object*, geometry::Region>> zones_;
    std::vector<Target> bodies_;
    geometry::AabbTree tree_{{}, 1};
};

} // namespace ember::ai
