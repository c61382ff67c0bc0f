#include "algo/geometry/triangle_bvh.h"

namespace ember::geometry {
namespace {

constexpr std::uint32_t trianglesPerLeaf = 2;

/// Skips triangles that have no area.
std::vector<std::array<glm::vec3, 3>> nonDegenerateTriangles(const Mesh& mesh) {
    std::vector<std::array<glm::vec3, 3>> triangles;
    for (std::size_t i = 0; i < mesh.triangleCount(); ++i) {
        const Triangle corners = mesh.triangle(i);
        if (areaVectorOf(corners) != glm::dvec3(0))
            triangles.push_back({corners[0], corners[1], corners[2]});
    }
    return triangles;
}

std::vector<Bounds> triangleBounds(const std::vector<std::array<glm::vec3, 3>>& triangles) {
    std::vector<Bounds> boxes(triangles.size());
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        for (const glm::vec3& corner : triangles[i])
            boxes[i].add(corner);
    }
    return boxes;
}

} // namespace

TriangleBvh::TriangleBvh(const Mesh& mesh)
    : triangles_(nonDegenerateTriangles(mesh)),
      tree_(triangleBounds(triangles_), trianglesPerLeaf) {}

Bounds TriangleBvh::bounds() const {
    return tree_.nodes.empty() ? Bounds{} : Bounds{tree_.nodes[0].min, tree_.nodes[0].max};
}

bool TriangleBvh::segmentOverlapsNode(const AabbTree::Node& node, const glm::dvec3& middle,
                                      const glm::dvec3& half, const glm::dvec3& padding) {
    // A separating axis test on the box's axes and their cross products with the segment.
    const glm::dvec3 low = node.min;
    const glm::dvec3 high = node.max;
    const glm::dvec3 offset = middle - (low + high) / 2.0;
    const glm::dvec3 box = (high - low) / 2.0 + padding;
    const glm::dvec3 line = glm::abs(half);
    if (glm::any(glm::greaterThan(glm::abs(offset), box + line)))
        return false;

    const glm::dvec3 projectedExtent{box.y * line.z + box.z * line.y,
                                     box.z * line.x + box.x * line.z,
                                     box.x * line.y + box.y * line.x};
    return glm::all(glm::lessThanEqual(glm::abs(glm::cross(offset, half)), projectedExtent));
}

} // namespace ember::geometry
