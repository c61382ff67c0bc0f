#include "algo/mesh.h"

#include "core/derived.h"

namespace ember {
namespace {

struct MeshBox {
    explicit MeshBox(const Mesh& mesh) {
        for (const Vertex& vertex : mesh.vertices)
            bounds.add(vertex.position);
    }

    Bounds bounds;
};

} // namespace

Bounds boundsOf(const MeshPtr& mesh, const glm::dmat4& world) {
    Bounds bounds;
    for (const glm::dvec3& corner : derivedFrom<MeshBox>(mesh)->bounds.corners())
        bounds.add(transformPoint(world, corner));
    return bounds;
}

std::optional<double> hitMesh(const Ray& ray, const Mesh& mesh, const glm::dmat4& world) {
    const auto corner = [&](std::size_t i) {
        return transformPoint(world, mesh.vertices[mesh.indices[i]].position);
    };
    std::optional<double> nearest;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto distance = hitTriangle(ray, {corner(i), corner(i + 1), corner(i + 2)});
        if (distance && (!nearest || *distance < *nearest))
            nearest = distance;
    }
    return nearest;
}

} // namespace ember
