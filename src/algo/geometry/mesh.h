#pragma once

#include "algo/geometry/geometry.h"
#include "algo/materials/pbr_material.h"

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace ember::geometry {

/// A mesh vertex, in the mesh's local space.
struct Vertex {
    glm::vec3 position;
    glm::vec3 normal;
};

/// A run of triangles with one material. It starts where the one before it ends.
struct Submesh {
    std::size_t endIndex; ///< In `Mesh::indices`.
    materials::MaterialPtr material;
};

/// Triangles that wind anticlockwise seen from outside.
struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<glm::vec2>
        uvs{}; ///< Empty, or one per vertex, measured from the texture's top left.

    std::vector<glm::vec4>
        colors{}; ///< Empty, or one per vertex: linear light with straight alpha.

    std::vector<glm::vec2> secondUvs{}; ///< Empty, or one per vertex.

    /// Empty, or one per vertex, as in glTF. Where one is zero, the UVs give the direction.
    std::vector<glm::vec4> tangents{};
    std::vector<Submesh> submeshes{}; ///< Empty if the mesh has no materials of its own.

    /// Calls `visit` with a pointer to each optional vertex attribute, and its neutral value.
    template <class Visit>
    static void forEachAttribute(Visit visit) {
        visit(&Mesh::uvs, glm::vec2(0));
        visit(&Mesh::colors, glm::vec4(1));
        visit(&Mesh::secondUvs, glm::vec2(0));
        visit(&Mesh::tangents, glm::vec4(0));
    }

    std::size_t triangleCount() const { return indices.size() / 3; }
    Triangle triangle(std::size_t index) const {
        return {vertices[indices[3 * index]].position, vertices[indices[3 * index + 1]].position,
                vertices[indices[3 * index + 2]].position};
    }
};

using MeshPtr = std::shared_ptr<const Mesh>;

/// Appends `part` as it is. With `flipsWinding`, its triangles face the other way. The submeshes
/// are left to the caller.
void appendMesh(Mesh& merged, const Mesh& part, bool flipsWinding = false);

/// The given vertices with their attributes, and no triangles.
Mesh gatherVertices(const Mesh& mesh, std::span<const std::uint32_t> chosen);

/// The triangles of a mesh that share a material.
struct MeshPart {
    MeshPtr mesh;
    materials::MaterialPtr material; ///< Null if the mesh has none.
};

/// The result is cached for as long as the mesh lives.
std::vector<MeshPart> splitByMaterial(const MeshPtr& mesh);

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
