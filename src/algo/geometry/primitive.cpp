#include "algo/geometry/primitive.h"

#include "algo/geometry/rotation.h"
#include "algo/geometry/uv_projection.h"

namespace ember::geometry {
namespace {

constexpr std::uint32_t morphSubdivisions = 16;

/// Adds a square of `cells` × `cells` quads that faces along `normal`, `offset` from the origin.
/// Only an undivided face has UVs, since the others are bent into round shapes.
void addFace(Mesh& mesh, const glm::vec3& normal, float offset, std::uint32_t cells) {
    const glm::vec3 across = perpendicularTo(normal);
    const glm::vec3 up = glm::cross(normal, across);
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (std::uint32_t row = 0; row <= cells; ++row) {
        for (std::uint32_t column = 0; column <= cells; ++column) {
            const glm::vec2 at = glm::vec2(column, row) / static_cast<float>(cells) - 0.5F;
            mesh.vertices.push_back({normal * offset + across * at.x + up * at.y, normal});
            if (cells == 1)
                mesh.uvs.push_back(boxUv(mesh.vertices.back().position, normal));
            if (row == cells || column == cells)
                continue;
            const std::uint32_t low = first + row * (cells + 1) + column;
            const std::uint32_t high = low + cells + 1;
            mesh.indices.insert(mesh.indices.end(), {low, low + 1, high + 1, low, high + 1, high});
        }
    }
}

Mesh subdividedBox(std::uint32_t cells) {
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

/// Where a vertex of the box lies on another primitive.
Vertex projectOntoPrimitive(const Vertex& vertex, Primitive primitive) {
    const glm::vec3& at = vertex.position;
    const glm::vec3 outward = normalizeOr({at.x, 0, at.z}, glm::dvec3(0));
    const glm::vec3 onDisc = outward * std::max(std::abs(at.x), std::abs(at.z));
    const glm::vec3 height(0, at.y, 0);
    const bool isCap = vertex.normal.y != 0;
    switch (primitive) {
    case Primitive::Sphere:
        return {glm::normalize(at) * 0.5F, glm::normalize(at)};
    case Primitive::Plane:
        return {at - height, vertex.normal};
    case Primitive::Cylinder:
        return {onDisc + height, isCap ? vertex.normal : outward};
    case Primitive::Cone:
        return {onDisc * (0.5F - at.y) + height,
                isCap ? vertex.normal : glm::normalize(outward + glm::vec3(0, 0.5F, 0))};
    case Primitive::Box:
        break;
    }
    return vertex;
}

Vertex scaledVertex(const Vertex& vertex, const glm::vec3& size) {
    const glm::vec3 normalScale(size.y * size.z, size.z * size.x, size.x * size.y);
    return {vertex.position * size, normalizeOr(vertex.normal * normalScale, vertex.normal)};
}

const MeshPtr& subdividedMesh(Primitive primitive) {
    static const std::array<MeshPtr, 5> meshes = [] {
        std::array<MeshPtr, 5> all;
        for (std::size_t i = 0; i < all.size(); ++i) {
            Mesh mesh = subdividedBox(morphSubdivisions);
            for (Vertex& vertex : mesh.vertices)
                vertex = projectOntoPrimitive(vertex, static_cast<Primitive>(i));
            all[i] = std::make_shared<Mesh>(std::move(mesh));
        }
        return all;
    }();
    return meshes.at(static_cast<std::size_t>(primitive));
}

} // namespace

const MeshPtr& unitMesh(Primitive primitive) {
    static const MeshPtr box = std::make_shared<Mesh>(subdividedBox(1));
    static const MeshPtr plane = [] {
        auto mesh = std::make_shared<Mesh>();
        addFace(*mesh, {0, 1, 0}, 0, 1);
        return mesh;
    }();
    if (primitive == Primitive::Box)
        return box;
    return primitive == Primitive::Plane ? plane : subdividedMesh(primitive);
}

const MeshPtr& morphableMesh(Primitive primitive) {
    return subdividedMesh(primitive);
}

Mesh morph(const MorphTarget& base, std::span<const MorphTarget> targets) {
    Mesh mesh = *morphableMesh(base.primitive);
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        const Vertex from = scaledVertex(mesh.vertices[i], base.size);
        Vertex blended = from;
        for (const MorphTarget& target : targets) {
            const Vertex to =
                scaledVertex(morphableMesh(target.primitive)->vertices[i], target.size);
            blended.position += (to.position - from.position) * static_cast<float>(target.weight);
            blended.normal += (to.normal - from.normal) * static_cast<float>(target.weight);
        }
        mesh.vertices[i] = {blended.position, normalizeOr(blended.normal, from.normal)};
    }
    return mesh;
}

} // namespace ember::geometry
