#pragma once

#include "algo/fluids/tiles.h"
#include "algo/geometry/mesh.h"

namespace ember::fluids {

/// A source or a collider, in a grid's coordinates.
struct Shape {
    /// A ball that is swept from one point to another.
    struct Capsule {
        glm::vec3 from;
        glm::vec3 to;
        float radius;
        glm::vec3 velocity{0};
        float strength = 1;
    };

    struct Face {
        geometry::Triangle corners;
        glm::vec3 velocity{0};
    };

    std::vector<Capsule> capsules{};
    std::vector<Face> faces{}; ///< What they enclose is part of the shape.
    float thickness = 0;       ///< How far the shape reaches beyond each face.

    /// Adds a mesh that `toGrid` places. `velocities` is empty, or has one for each vertex.
    void addMesh(const geometry::Mesh& mesh, const glm::dmat4& toGrid,
                 std::span<const glm::vec3> velocities = {});
};

/// How much of each cell of a tile a shape covers, from 0 to 1, and its velocity there.
struct Coverage {
    TileValues<float> fractions;
    TileValues<glm::vec3> velocities;
};

/// Finds the cells that a shape covers. A part that is thinner than a cell is widened and weakened
/// to match, so the total coverage is the shape's volume at any resolution.
class Voxelizer {
public:
    /// The shape must outlive this.
    Voxelizer(const Shape& shape, const glm::ivec3& gridSize);

    /// Together, they hold every cell that is covered.
    const std::vector<CellBox>& boxes() const { return boxes_; }

    /// Returns false, and writes nothing, if the shape is nowhere in the tile that starts at
    /// `origin`.
    bool cover(const glm::ivec3& origin, Coverage& coverage) const;

private:
    /// A run of enclosed cells along X.
    struct Run {
        int begin;
        int end;
    };

    CellBox boxOf(const Shape::Capsule& capsule) const;
    CellBox boxOf(const Shape::Face& face) const;
    CellBox clipped(const glm::dvec3& low, const glm::dvec3& high) const;
    void findEnclosedRuns();
    void addFace(const Shape::Face& face, const CellBox& tile, Coverage& coverage) const;
    void addCapsule(const Shape::Capsule& capsule, const CellBox& tile, Coverage& coverage) const;

    const Shape& shape_;
    glm::ivec3 gridSize_;
    std::vector<CellBox> boxes_;
    TileSet tiles_;
    std::vector<std::vector<std::uint32_t>> capsulesByTile_;
    std::vector<std::vector<std::uint32_t>> facesByTile_;
    CellBox meshBox_;
    std::vector<std::vector<Run>> runsByRow_; ///< For each row of `meshBox_`.
    glm::vec3 meanFaceVelocity_{0};
};

} // namespace ember::fluids
