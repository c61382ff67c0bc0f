#include "algo/geometry/silhouette.h"

#include <map>

namespace ember::geometry {
namespace {

/// A quantised position. Vertices with the same position but different normals count as one.
using WeldKey = std::array<std::int64_t, 3>;

WeldKey weldKeyOf(const glm::vec3& position) {
    constexpr float cellsPerUnit = 1e4F;
    const glm::vec3 cell = position * cellsPerUnit;
    return {std::llround(cell.x), std::llround(cell.y), std::llround(cell.z)};
}

Polylines facingBoundary(const Mesh& mesh, const glm::dmat4& world, const glm::dvec4& camera,
                         bool frontFacing) {
    // An edge between two triangles that face the same way is visited twice, and cancels out.
    std::map<std::pair<WeldKey, WeldKey>, Polyline> border;
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const auto local = [&](std::size_t i) {
            return mesh.vertices[mesh.indices[first + i % 3]].position;
        };
        const auto worldPosition = [&](std::size_t i) { return transformPoint(world, local(i)); };
        const glm::dvec3 normal =
            glm::cross(worldPosition(1) - worldPosition(0), worldPosition(2) - worldPosition(0));
        if ((glm::dot(normal, glm::dvec3(camera) - worldPosition(0) * camera.w) > 0) != frontFacing)
            continue;

        for (std::size_t i = 0; i < 3; ++i) {
            if (border.erase({weldKeyOf(local(i + 1)), weldKeyOf(local(i))}) == 0)
                border[{weldKeyOf(local(i)), weldKeyOf(local(i + 1))}] = {worldPosition(i),
                                                                          worldPosition(i + 1)};
        }
    }

    Polylines edges;
    for (const auto& [ends, line] : border)
        edges.push_back(line);
    return edges;
}

} // namespace

Polylines silhouetteEdges(const Mesh& mesh, const glm::dmat4& world, const glm::dvec4& camera) {
    const Polylines edges = facingBoundary(mesh, world, camera, true);
    return edges.empty() ? facingBoundary(mesh, world, camera, false) : edges;
}

} // namespace ember::geometry
