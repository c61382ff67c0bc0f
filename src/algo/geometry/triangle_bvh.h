#pragma once

#include "algo/geometry/aabb_tree.h"
#include "algo/geometry/mesh.h"

namespace ember::geometry {

/// A bounding volume hierarchy over a mesh's triangles.
class TriangleBvh {
public:
    explicit TriangleBvh(const Mesh& mesh);

    Bounds bounds() const;

    /// Visits every triangle that may come within `padding`, axis by axis, of the line from `from`
    /// to `to`.
    template <class Visit>
    void forEachNear(const glm::dvec3& from, const glm::dvec3& to, const glm::dvec3& padding,
                     Visit visit) const {
        const glm::dvec3 middle = (from + to) / 2.0;
        const glm::dvec3 half = (to - from) / 2.0;
        tree_.traverse(
            [&](const AabbTree::Node& node, std::uint32_t /*index*/) {
                return segmentOverlapsNode(node, middle, half, padding);
            },
            [&](std::uint32_t slot) {
                const std::array<glm::vec3, 3>& corners = triangles_[tree_.order[slot]];
                visit(Triangle{corners[0], corners[1], corners[2]});
            });
    }

private:
    static bool segmentOverlapsNode(const AabbTree::Node& node, const glm::dvec3& middle,
                                    const glm::dvec3& half, const glm::dvec3& padding);

    std::vector<std::array<glm::vec3, 3>> triangles_;
    AabbTree tree_;
};

} // namespace ember::geometry
