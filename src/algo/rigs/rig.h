#pragma once

#include "algo/geometry/mesh.h"
#include "algo/image/color.h"
#include "algo/image/image.h"
#include "algo/rigs/clip.h"

#include <glm/gtc/type_precision.hpp>

#include <span>

namespace ember::rigs {

/// A mesh with one material, deformed by joints and morphs.
struct SkinnedMesh {
    struct Bone {
        std::size_t joint;
        glm::dmat4 inverseBind; ///< From the mesh's space to the joint's.
    };

    /// The weights add up to one.
    struct Influence {
        glm::u16vec4 bones{0};
        glm::vec4 weights{1, 0, 0, 0};
    };

    struct ShapeKey {
        std::size_t morph;
        std::vector<geometry::Vertex> deltas;
    };

    geometry::Mesh mesh;
    std::vector<Bone> bones;
    std::vector<Influence> influences; ///< For each vertex.
    std::vector<ShapeKey> shapeKeys{};
    materials::MaterialPtr material = materials::makeMatteMaterial();

    /// Appends the deformed mesh to `into`. The result is in the same space as the joint matrices.
    void deform(std::span<const glm::dmat4> joints, std::span<const double> morphWeights,
                geometry::Mesh& into) const;
};

/// A skeleton with its skin and its clips.
struct Rig {
    struct Morph {
        std::string name;
        double restWeight = 0;
    };

    Skeleton skeleton;
    std::vector<SkinnedMesh> parts{};
    std::vector<Morph> morphs{};
    std::vector<Clip> clips{};

    SkeletonPose restPose() const;
};

using RigPtr = std::shared_ptr<const Rig>;

/// Each part of a rig in its rest pose, in model space. The result is cached while the rig lives.
std::vector<geometry::MeshPtr> restMeshesOf(const RigPtr& rig);

/// Builds an octahedron along each bone, to display a skeleton that has no skin.
SkinnedMesh buildBoneMesh(const Skeleton& skeleton);

/// Gives each vertex the mean normal of the triangles round it.
void smoothNormals(geometry::Mesh& mesh);

} // namespace ember::rigs
