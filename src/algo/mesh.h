#pragma once

#include "algo/geometry.h"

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
};

using MeshPtr = std::shared_ptr<const Mesh>;

Bounds boundsOf(const Mesh& mesh, const glm::dmat4& world);

/// The distance along `ray` to the nearest triangle.
std::optional<double> hitMesh(const Ray& ray, const Mesh& mesh, const glm::dmat4& world);

} // namespace ember
