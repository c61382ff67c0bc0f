#include "algo/geometry/uv_projection.h"

#include "algo/geometry/rotation.h"
#include "core/memoize_derived.h"
#include "core/portable_math.h"

#include <numeric>

namespace ember::geometry {
namespace {

Mesh unwelded(const Mesh& mesh) {
    Mesh separate = gatherVertices(mesh, mesh.indices);
    separate.indices.resize(mesh.indices.size());
    std::iota(separate.indices.begin(), separate.indices.end(), 0U);
    return separate;
}

/// Longitude is measured from that of the triangle's middle, so that no triangle spans the seam.
glm::vec2 roundUv(const glm::dvec3& point, const glm::dvec3& middle, UvProjection projection) {
    const auto turnsOf = [](const glm::dvec3& at) {
        return portable::atan2(at.x, at.z) / (2 * portable::pi);
    };
    const double radius = glm::length(glm::dvec2(point.x, point.z));
    const double turn = radius > 1e-6 ? turnsOf(point) - turnsOf(middle) : 0;
    return {0.5 + turnsOf(middle) + turn - std::round(turn),
            projection == UvProjection::Sphere ? portable::atan2(radius, point.y) / portable::pi
                                               : 0.5 - point.y};
}

template <UvProjection Projection>
struct ProjectedMesh : Mesh {
    explicit ProjectedMesh(const Mesh& mesh)
        : Mesh(projectUvs(mesh, Projection, computeBounds(mesh))) {}
};

template <UvProjection Projection>
MeshPtr cachedProjection(const MeshPtr& mesh) {
    return memoizeDerived<ProjectedMesh<Projection>>(mesh);
}

} // namespace

glm::vec2 boxUv(const glm::vec3& point, const glm::vec3& normal) {
    const glm::vec3 size = glm::abs(normal);
    if (size.y > std::max(size.x, size.z))
        return {0.5F + point.x, 0.5F + point.z * glm::sign(normal.y)};
    return {0.5F +
                (size.z >= size.x ? point.x * glm::sign(normal.z) : -point.z * glm::sign(normal.x)),
            0.5F - point.y};
}

Mesh projectUvs(const Mesh& mesh, UvProjection projection, const Bounds& bounds) {
    Mesh projected = unwelded(mesh);
    projected.uvs.resize(projected.vertices.size());
    projected.tangents.clear();
    const glm::dvec3 size = glm::max(bounds.max - bounds.min, 1e-12);
    for (std::size_t i = 0; i < projected.triangleCount(); ++i) {
        Triangle corners = projected.triangle(i);
        const glm::dvec3 normal = normalizeOr(areaVectorOf(corners), {0, 1, 0});
        for (glm::dvec3& corner : corners)
            corner = (corner - bounds.centre()) / size;

        const bool isRound = projection == UvProjection::Sphere ||
                             (projection == UvProjection::Cylinder && std::abs(normal.y) < 0.99);
        for (std::size_t k = 0; k < 3; ++k)
            projected.uvs[3 * i + k] =
                isRound ? roundUv(corners[k], corners[0] + corners[1] + corners[2], projection)
                        : boxUv(corners[k],
                                projection == UvProjection::Top ? glm::dvec3(0, 1, 0) : normal);
    }
    return projected;
}

MeshPtr withProjectedUvs(const MeshPtr& mesh, UvProjection projection) {
    using enum UvProjection;
    constexpr std::array caches{cachedProjection<Box>, cachedProjection<Sphere>,
                                cachedProjection<Cylinder>, cachedProjection<Top>};
    return caches.at(static_cast<std::size_t>(projection))(mesh);
}

Mesh withUvsOf(const Mesh& deformed, const Mesh& projected) {
    Mesh mesh = unwelded(deformed);
    mesh.uvs = projected.uvs;
    mesh.tangents.clear();
    return mesh;
}

} // namespace ember::geometry
