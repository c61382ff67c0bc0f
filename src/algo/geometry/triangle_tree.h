#pragma once

#include "algo/geometry/box_tree.h"
#include "algo/geometry/mesh.h"

namespace ember {

/// A bounding volume hierarchy over a mesh's triangles.
class TriangleTree {
public:
    explicit TriangleTree(const Mesh& mesh);

    Bounds bounds() const;

    /// Visits every triangle that may come within `padding`, axis by axis, of the line from `from`
    /// to `to`.
    template <class Visit>
    void forEachNear(const glm::dvec3& from, const glm::dvec3& to, const glm::dvec3& padding,
                     Visit visit) const {
        const glm::dvec3 middle = (from + to) / 2.0;
        const glm::dvec3 half = (to - from) / 2.0;
        tree_.walk([&](const BoxTree::Node& node,
                       std::uint32_t /*index*/) { return crosses(node, middle, half, padding); },
                   [&](std::uint32_t place) {
                       const std::array<glm::vec3, 3>& corners = triangles_[tree_.order[place]];
                       visit(Triangle{corners[0], corners[1], corners[2]});
                   });
    }

private:
    static bool crosses(const BoxTree::Node& node, const glm::dvec3& middle, const glm::dvec3& half,
                        const glm::dvec3& padding);

    std::vector<std::array<glm::vec3, 3>> triangles_;
    BoxTree tree_;
};

} // namespace ember
