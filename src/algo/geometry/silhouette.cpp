#include "algo/geometry/silhouette.h"

#include <map>

namespace ember {
namespace {

/// A quantised position. Vertices with the same position but different normals count as one.
using Welded = std::array<long, 3>;

Welded weld(const glm::vec3& position) {
    constexpr float cellsPerUnit = 1e4F;
    const glm::vec3 cell = position * cellsPerUnit;
    return {std::lround(cell.x), std::lround(cell.y), std::lround(cell.z)};
}

Outline borderOfSide(const Mesh& mesh, const glm::dmat4& world, const glm::dvec4& eye, bool near) {
    // An edge between two triangles that face the same way is visited twice, and cancels out.
    std::map<std::pair<Welded, Welded>, Polyline> border;
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const auto local = [&](std::size_t i) {
            return mesh.vertices[mesh.indices[first + i % 3]].position;
        };
        const auto placed = [&](std::size_t i) { return transformPoint(world, local(i)); };
        const glm::dvec3 normal = glm::cross(placed(1) - placed(0), placed(2) - placed(0));
        if ((glm::dot(normal, glm::dvec3(eye) - placed(0) * eye.w) > 0) != near)
            continue;

        for (std::size_t i = 0; i < 3; ++i) {
            if (border.erase({weld(local(i + 1)), weld(local(i))}) == 0)
                border[{weld(local(i)), weld(local(i + 1))}] = {placed(i), placed(i + 1)};
        }
    }

    Outline edges;
    for (const auto& [ends, line] : border)
        edges.push_back(line);
    return edges;
}

} // namespace

Outline silhouette(const Mesh& mesh, const glm::dmat4& world, const glm::dvec4& eye) {
    const Outline edges = borderOfSide(mesh, world, eye, true);
    return edges.empty() ? borderOfSide(mesh, world, eye, false) : edges;
}

} // namespace ember
