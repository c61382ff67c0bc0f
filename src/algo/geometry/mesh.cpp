#include "algo/geometry/mesh.h"

#include "algo/geometry/rotation.h"
#include "core/memoize.h"
#include "core/memoize_derived.h"

#include <algorithm>

namespace ember::geometry {
namespace {

struct CachedMeshBounds {
    explicit CachedMeshBounds(const Mesh& mesh) : bounds(computeBounds(mesh)) {}

    Bounds bounds;
};

} // namespace

Bounds computeBounds(const Mesh& mesh) {
    Bounds bounds;
    for (const Vertex& vertex : mesh.vertices)
        bounds.add(vertex.position);
    return bounds;
}

Bounds worldBoundsOf(const MeshPtr& mesh, const glm::dmat4& world) {
    Bounds bounds;
    for (const glm::dvec3& corner : memoizeDerived<CachedMeshBounds>(mesh)->bounds.corners())
        bounds.add(transformPoint(world, corner));
    return bounds;
}

std::vector<glm::dvec3> computeVertexNormals(const Mesh& mesh) {
    std::vector<glm::dvec3> sums(mesh.vertices.size(), glm::dvec3(0));
    for (std::size_t i = 0; i < mesh.indices.size(); ++i)
        sums[mesh.indices[i]] += areaVectorOf(mesh.triangle(i / 3));
    for (glm::dvec3& sum : sums)
        sum = normalizeOr(sum, {0, 1, 0});
    return sums;
}

void bridgeLastRings(Mesh& mesh, std::uint32_t sides) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size()) - sides;
    for (std::uint32_t side = 0; side < sides; ++side) {
        const std::uint32_t current = first + side;
        const std::uint32_t next = first + (side + 1) % sides;
        mesh.indices.insert(mesh.indices.end(),
                            {current - sides, next - sides, next, current - sides, next, current});
    }
}

std::optional<double> intersectMesh(const Ray& ray, const Mesh& mesh, const glm::dmat4& world) {
    const auto corner = [&](std::size_t i) {
        return transformPoint(world, mesh.vertices[mesh.indices[i]].position);
    };
    std::optional<double> nearest;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto distance = intersectTriangle(ray, {corner(i), corner(i + 1), corner(i + 2)});
        if (distance && (!nearest || *distance < *nearest))
            nearest = distance;
    }
    return nearest;
}

MeshPtr fittedToUnitSize(const MeshPtr& mesh) {
    constexpr std::size_t cachedMeshes = 32;
    return memoize<Mesh, cachedMeshes>(mesh, [&] {
        const Bounds bounds = computeBounds(*mesh);
        const glm::vec3 extent = bounds.max - bounds.min;
        const float longest = std::max({extent.x, extent.y, extent.z});
        Mesh fitted = *mesh;
        for (Vertex& vertex : fitted.vertices)
            vertex.position /= longest > 0 ? longest : 1;
        return fitted;
    });
}

} // namespace ember::geometry
