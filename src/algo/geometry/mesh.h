#pragma once

#include "algo/geometry/geometry.h"

#include <cstdint>
#include <memory>
#include <vector>

namespace ember::geometry {

/// A mesh vertex, in the mesh's local space.
struct Vertex {
    glm::vec3 position;
    glm::vec3 normal;
};

/// Triangles that wind anticlockwise seen from outside.
struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<glm::vec2>
        uvs{}; ///< Empty, or one per vertex, measured from the texture's top left.

    std::vector<glm::vec4>
        colors{}; ///< Empty, or one per vertex: linear light with straight alpha.

    std::size_t triangleCount() const { return indices.size() / 3; }
    Triangle triangle(std::size_t index) const {
        return {vertices[indices[3 * index]].position, vertices[indices[3 * index + 1]].position,
                vertices[indices[3 * index + 2]].position};
    }
};

using MeshPtr = std::shared_ptr<const Mesh>;

/// For each vertex, the area-weighted mean of its faces' normals.
std::vector<glm::dvec3> computeVertexNormals(const Mesh& mesh);

/// Joins the last two rings of vertices with a band of triangles.
void bridgeLastRings(Mesh& mesh, std::uint32_t sides);

Bounds computeBounds(const Mesh& mesh);

/// A copy that is scaled about its origin, so that its longest side is one unit.
MeshPtr fittedToUnitSize(const MeshPtr& mesh);

/// The bounds of the mesh's transformed local box, which may be slightly larger than the mesh.
Bounds worldBoundsOf(const MeshPtr& mesh, const glm::dmat4& world);

/// The distance along `ray` to the nearest triangle.
std::optional<double> intersectMesh(const Ray& ray, const Mesh& mesh, const glm::dmat4& world);

} // namespace ember::geometry
