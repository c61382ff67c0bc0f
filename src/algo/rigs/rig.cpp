#include "algo/rigs/rig.h"

#include "core/memoize_derived.h"

#include <algorithm>

namespace ember::rigs {
namespace {

/// Two pyramids base to base, from a joint to `tip`.
void addBoneOctahedron(SkinnedMesh& part, std::uint16_t bone, const glm::dvec3& tip,
                       double maxRadius) {
    const double length = glm::length(tip);
    if (!(length > 0))
        return;
    const glm::dvec3 across =
        geometry::perpendicularTo(tip / length) * std::min(maxRadius, length / 5);
    const glm::dvec3 over = glm::cross(tip / length, across);
    const std::array<glm::dvec3, 5> waist{across, over, -across, -over, across};
    for (std::size_t side = 0; side < 4; ++side) {
        const glm::dvec3 a = tip / 5.0 + waist[side];
        const glm::dvec3 b = tip / 5.0 + waist[side + 1];
        for (const geometry::Triangle& face :
             {geometry::Triangle{a, b, tip}, geometry::Triangle{b, a, glm::dvec3(0)}}) {
            for (const glm::dvec3& corner : face) {
                part.mesh.indices.push_back(static_cast<std::uint32_t>(part.mesh.vertices.size()));
                part.mesh.vertices.push_back(
                    {corner, geometry::normalizeOr(geometry::areaVectorOf(face), {0, 1, 0})});
                part.influences.push_back({{bone, 0, 0, 0}});
            }
        }
    }
}

struct RestMeshes {
    explicit RestMeshes(const Rig& rig) {
        const SkeletonPose rest = rig.restPose();
        const std::vector<glm::dmat4> joints = rig.skeleton.modelMatrices(rest);
        for (const SkinnedMesh& part : rig.parts) {
            auto mesh = std::make_shared<geometry::Mesh>();
            part.deform(joints, rest.morphWeights, *mesh);
            meshes.push_back(std::move(mesh));
        }
    }

    std::vector<geometry::MeshPtr> meshes;
};

} // namespace

void SkinnedMesh::deform(std::span<const glm::dmat4> joints, std::span<const double> morphWeights,
                         geometry::Mesh& into) const {
    std::vector<glm::mat4> skinMatrices(bones.size());
    std::transform(bones.begin(), bones.end(), skinMatrices.begin(), [&](const Bone& bone) {
        return glm::mat4(joints[bone.joint] * bone.inverseBind);
    });
    const bool isMirrored =
        !influences.empty() && glm::determinant(skinMatrices[influences.front().bones[0]]) < 0;

    const std::size_t first = into.vertices.size();
    geometry::appendMesh(into, mesh, isMirrored);

    const std::span<geometry::Vertex> vertices = std::span(into.vertices).subspan(first);
    for (const ShapeKey& key : shapeKeys) {
        const auto weight = static_cast<float>(morphWeights[key.morph]);
        for (std::size_t i = 0; weight != 0 && i < vertices.size(); ++i) {
            vertices[i].position += weight * key.deltas[i].position;
            vertices[i].normal += weight * key.deltas[i].normal;
        }
    }

    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const Influence& influence = influences[i];
        glm::mat4 skinMatrix = skinMatrices[influence.bones[0]] * influence.weights[0];
        for (int k = 1; k < 4; ++k) {
            if (influence.weights[k] != 0)
                skinMatrix += skinMatrices[influence.bones[k]] * influence.weights[k];
        }
        const glm::vec3 normal = glm::mat3(skinMatrix) * vertices[i].normal;
        vertices[i] = {skinMatrix * glm::vec4(vertices[i].position, 1),
                       normal / std::max(glm::length(normal), 1e-20F)};
        if (!mesh.tangents.empty())
            into.tangents[first + i] = {glm::mat3(skinMatrix) * glm::vec3(mesh.tangents[i]),
                                        mesh.tangents[i].w * (isMirrored ? -1.0F : 1.0F)};
    }
}

SkeletonPose Rig::restPose() const {
    SkeletonPose pose = skeleton.restPose();
    for (const Morph& morph : morphs)
        pose.morphWeights.push_back(morph.restWeight);
    return pose;
}

SkinnedMesh buildBoneMesh(const Skeleton& skeleton) {
    const double maxRadius = skeleton.extent() / 40;
    SkinnedMesh part;
    for (std::size_t i = 0; i < skeleton.joints.size(); ++i) {
        const Joint& joint = skeleton.joints[i];
        part.bones.push_back({i, glm::dmat4(1)});
        if (joint.parent)
            addBoneOctahedron(part, static_cast<std::uint16_t>(*joint.parent),
                              joint.rest.translation, maxRadius);
        if (joint.tip)
            addBoneOctahedron(part, static_cast<std::uint16_t>(i), *joint.tip, maxRadius);
    }
    return part;
}

void smoothNormals(geometry::Mesh& mesh) {
    const std::vector<glm::dvec3> normals = geometry::computeVertexNormals(mesh);
    for (std::size_t i = 0; i < normals.size(); ++i)
        mesh.vertices[i].normal = normals[i];
}

std::vector<geometry::MeshPtr> restMeshesOf(const RigPtr& rig) {
    return memoizeDerived<RestMeshes>(rig)->meshes;
}

} // namespace ember::rigs
