#include "sim/dissolve_fit.h"

#include "algo/geometry/rotation.h"
#include "core/memoize.h"

namespace ember::sim {
namespace {

materials::DissolveField fitPlaneFront(const glm::dvec3& direction,
                                       std::span<const geometry::MeshPtr> meshes,
                                       const glm::dvec3& scale) {
    const glm::dvec3 slope = geometry::normalizeOr(direction, {0, 1, 0}) * scale;
    double first = HUGE_VAL;
    double last = -HUGE_VAL;
    for (const geometry::MeshPtr& mesh : meshes) {
        for (const geometry::Vertex& vertex : mesh->vertices) {
            first = std::min(first, glm::dot(slope, glm::dvec3(vertex.position)));
            last = std::max(last, glm::dot(slope, glm::dvec3(vertex.position)));
        }
    }
    return {.plane = last - first > 1e-9 ? glm::dvec4(slope, -first) / (last - first)
                                         : glm::dvec4(0, 0, 0, 0.5)};
}

materials::DissolveField fitSphereFront(const glm::dvec3& offset,
                                        std::span<const geometry::MeshPtr> meshes,
                                        const glm::dvec3& scale) {
    geometry::Bounds bounds;
    for (const geometry::MeshPtr& mesh : meshes)
        bounds.add(geometry::computeBounds(*mesh));
    const glm::dvec3 centre = bounds.centre() * scale + offset;
    double nearest = HUGE_VAL;
    double farthest = 0;
    for (const geometry::MeshPtr& mesh : meshes) {
        for (std::size_t i = 0; i < mesh->triangleCount(); ++i) {
            geometry::Triangle corners = mesh->triangle(i);
            for (glm::dvec3& corner : corners) {
                corner *= scale;
                farthest = std::max(farthest, glm::distance(corner, centre));
            }
            nearest = std::min(
                nearest, glm::distance(geometry::closestPointOnTriangle(centre, corners), centre));
        }
    }
    if (!(farthest > 0))
        return {};

    // On a sphere about the centre, only the facets vary the distance. A minimum travel hides them.
    const double travel = std::max(farthest - nearest, 0.1 * farthest);
    return {.plane = {0, 0, 0, 0.5 - (nearest + farthest) / 2 / travel},
            .centre = centre / glm::max(scale, 1e-9),
            .radialScale = static_cast<float>(1 / travel)};
}

} // namespace

materials::DissolveField fitDissolveField(const DissolveSettings& settings,
                                          std::span<const geometry::MeshPtr> meshes,
                                          const glm::dvec3& scale) {
    constexpr std::size_t cachedFields = 64;
    const materials::DissolveField noise{.noiseScale = scale / settings.noiseSize,
                                         .metresPerUnit = scale};
    if (settings.shape == DissolveSettings::Shape::Noise)
        return noise;

    const bool isPlane = settings.shape == DissolveSettings::Shape::Plane;
    materials::DissolveField field = *memoize<materials::DissolveField, cachedFields>(
        std::tuple(std::vector(meshes.begin(), meshes.end()), isPlane,
                   isPlane ? settings.direction : settings.centre, scale),
        [&] {
            return isPlane ? fitPlaneFront(settings.direction, meshes, scale)
                           : fitSphereFront(settings.centre, meshes, scale);
        });
    field.noise = static_cast<float>(settings.noise);
    field.noiseScale = noise.noiseScale;
    field.metresPerUnit = noise.metresPerUnit;
    return field;
}

} // namespace ember::sim
