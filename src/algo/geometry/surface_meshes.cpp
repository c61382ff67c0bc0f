#include "algo/geometry/surface_meshes.h"

#include "algo/geometry/rotation.h"
#include "core/portable_math.h"

#include <algorithm>

namespace ember::geometry {

Mesh heightFieldMesh(glm::ivec2 resolution, const glm::dvec2& extent,
                     std::span<const float> heights) {
    const glm::vec2 cell = extent / glm::dvec2(resolution - 1);
    const auto at = [&](int x, int z) {
        return heights[std::clamp(z, 0, resolution.y - 1) * resolution.x +
                       std::clamp(x, 0, resolution.x - 1)];
    };
    Mesh mesh;
    mesh.vertices.reserve(heights.size());
    mesh.indices.reserve(6 * heights.size());
    for (int z = 0; z < resolution.y; ++z) {
        for (int x = 0; x < resolution.x; ++x) {
            const glm::vec2 position = glm::vec2(x, z) * cell - glm::vec2(extent / 2.0);
            const glm::vec2 downhill =
                glm::vec2(at(x - 1, z) - at(x + 1, z), at(x, z - 1) - at(x, z + 1)) / (2.0F * cell);
            mesh.vertices.push_back({{position.x, at(x, z), position.y},
                                     glm::normalize(glm::vec3(downhill.x, 1, downhill.y))});
            const auto current = static_cast<std::uint32_t>(z * resolution.x + x);
            const std::uint32_t behind = current - resolution.x;
            if (x > 0 && z > 0)
                mesh.indices.insert(mesh.indices.end(), {behind - 1, current - 1, current,
                                                         behind - 1, current, behind});
        }
    }
    return mesh;
}

void addTube(std::span<const TubeRing> rings, std::uint32_t sides, Mesh& mesh) {
    glm::dvec3 across(0.8, 0, 0.6);
    for (std::size_t i = 0; i < rings.size(); ++i) {
        const glm::dvec3 along = normalizeOr(rings[std::min(i + 1, rings.size() - 1)].centre -
                                                 rings[std::max<std::size_t>(i, 1) - 1].centre,
                                             {0, 1, 0});
        across = normalizeOr(projectOnPlane(across, along), perpendicularTo(along));
        for (std::uint32_t side = 0; side < sides; ++side) {
            const portable::SinCos angle = portable::sinCosTurns(1.0 * side / sides);
            const glm::dvec3 out = across * angle.cos + glm::cross(along, across) * angle.sin;
            mesh.vertices.push_back({rings[i].centre + out * rings[i].radius, out});
        }
        if (i > 0)
            bridgeLastRings(mesh, sides);
    }
}

} // namespace ember::geometry
