#pragma once

#include "algo/geometry/geometry.h"

#include <cstdint>
#include <memory>
#include <vector>

namespace ember {

struct Vertex {
    glm::vec3 position;
    glm::vec3 normal;
};

/// Triangles that wind anticlockwise seen from outside.
struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<glm::vec2>
        uvs{}; ///< Empty, or each vertex's place in a texture, from its top left.

    std::size_t triangleCount() const { return indices.size() / 3; }
    Triangle triangle(std::size_t index) const {
        return {vertices[indices[3 * index]].position, vertices[indices[3 * index + 1]].position,
                vertices[indices[3 * index + 2]].position};
    }
};

using MeshPtr = std::shared_ptr<const Mesh>;

/// For each vertex, the mean of its faces' normals by their areas.
std::vector<glm::dvec3> faceNormalsAround(const Mesh& mesh);

/// Joins the last two rings of vertices with a band of triangles.
void joinLastRings(Mesh& mesh, std::uint32_t sides);

Bounds boxRound(const Mesh& mesh);

/// Of its box, placed; so it may be a little larger than need be.
Bounds boundsOf(const MeshPtr& mesh, const glm::dmat4& world);

/// The distance along `ray` to the nearest triangle.
std::optional<double> hitMesh(const Ray& ray, const Mesh& mesh, const glm::dmat4& world);

} // namespace ember
