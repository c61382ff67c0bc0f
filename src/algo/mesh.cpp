#include "algo/mesh.h"

#include "algo/rotation.h"

namespace ember {
namespace {

/// Adds a square of `cells` × `cells` quads that faces along `normal`, `offset` from the origin.
void addFace(Mesh& mesh, const glm::vec3& normal, float offset, std::uint32_t cells) {
    const glm::vec3 across = perpendicularTo(normal);
    const glm::vec3 up = glm::cross(normal, across);
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (std::uint32_t row = 0; row <= cells; ++row) {
        for (std::uint32_t column = 0; column <= cells; ++column) {
            const glm::vec2 at = glm::vec2(column, row) / static_cast<float>(cells) - 0.5F;
            mesh.vertices.push_back({normal * offset + across * at.x + up * at.y, normal});
            if (row == cells || column == cells)
                continue;
            const std::uint32_t low = first + row * (cells + 1) + column;
            const std::uint32_t high = low + cells + 1;
            mesh.indices.insert(mesh.indices.end(), {low, low + 1, high + 1, low, high + 1, high});
        }
    }
}

Mesh dividedBox(std::uint32_t cells) {
    Mesh mesh;
    for (int axis = 0; axis < 3; ++axis) {
        for (const float side : {1.0F, -1.0F}) {
            glm::vec3 normal(0);
            normal[axis] = side;
            addFace(mesh, normal, 0.5F, cells);
        }
    }
    return mesh;
}

} // namespace

const MeshPtr& unitBox() {
    static const MeshPtr box = std::make_shared<Mesh>(dividedBox(1));
    return box;
}

const MeshPtr& unitSphere() {
    static const MeshPtr sphere = [] {
        auto mesh = std::make_shared<Mesh>(dividedBox(16));
        for (Vertex& vertex : mesh->vertices) {
            vertex.normal = glm::normalize(vertex.position);
            vertex.position = vertex.normal * 0.5F;
        }
        return mesh;
    }();
    return sphere;
}

const MeshPtr& unitPlane() {
    static const MeshPtr plane = [] {
        auto mesh = std::make_shared<Mesh>();
        addFace(*mesh, {0, 1, 0}, 0, 1);
        return mesh;
    }();
    return plane;
}

Bounds boundsOf(const Mesh& mesh, const glm::dmat4& world) {
    Bounds bounds;
    for (const Vertex& vertex : mesh.vertices)
        bounds.add(transformPoint(world, vertex.position));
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
