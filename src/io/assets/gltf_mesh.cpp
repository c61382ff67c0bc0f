#include "io/assets/gltf_mesh.h"

#include "io/assets/gltf_model.h"
#include "io/assets/mesh_file.h"
#include "io/json/json_node.h"

namespace ember::io {
namespace {

bool isDeformedAtRest(const tinygltf::Model& model) {
    const auto isMorphed = [](const auto& holder) {
        return std::ranges::any_of(holder.weights, [](double weight) { return weight != 0; });
    };
    return !model.skins.empty() || std::ranges::any_of(model.meshes, isMorphed) ||
           std::ranges::any_of(model.nodes, isMorphed);
}

/// A skinned mesh is positioned by its joints, not by its node.
geometry::Mesh buildRestPoseMesh(const rigs::Rig& rig) {
    const rigs::SkeletonPose rest = rig.restPose();
    const std::vector<glm::dmat4> joints = rig.skeleton.modelMatrices(rest);
    geometry::Mesh mesh;
    for (const rigs::SkinnedMesh& part : rig.parts)
        part.deform(joints, rest.morphWeights, mesh);
    return mesh;
}

geometry::Mesh readPrimitiveWithAttributes(const tinygltf::Model& model,
                                           const tinygltf::Primitive& primitive) {
    geometry::Mesh mesh = readPrimitive(model, primitive);
    const std::vector<glm::vec4> uvs = readAttribute(model, primitive.attributes, "TEXCOORD_0");
    if (uvs.size() == mesh.vertices.size())
        mesh.uvs = std::vector<glm::vec2>(uvs.begin(), uvs.end());

    std::vector<glm::vec4> colors = readAttribute(model, primitive.attributes, "COLOR_0");
    if (colors.empty() || colors.size() != mesh.vertices.size())
        return mesh;
    const bool hasAlpha =
        model.accessors[primitive.attributes.at("COLOR_0")].type == TINYGLTF_TYPE_VEC4;
    for (glm::vec4& color : colors)
        color.a = hasAlpha ? color.a : 1;
    mesh.colors = std::move(colors);
    return mesh;
}

geometry::Mesh mergeGltfScene(const tinygltf::Model& model) {
    if (isDeformedAtRest(model))
        return buildRestPoseMesh(readRigGeometry(model));
    std::vector<std::pair<int, glm::dmat4>> pending;
    for (const int root : gltfEntry(model.scenes, std::max(model.defaultScene, 0), "scene").nodes)
        pending.emplace_back(root, 1);

    geometry::Mesh mesh;
    for (std::size_t i = 0; i < pending.size(); ++i) {
        if (pending.size() > model.nodes.size())
            failGltf("its nodes do not form a tree");
        const tinygltf::Node& node = gltfEntry(model.nodes, pending[i].first, "node");
        const glm::dmat4 transform = pending[i].second * localTransformOf(node);
        for (const int child : node.children)
            pending.emplace_back(child, transform);
        if (node.mesh < 0)
            continue;
        const std::vector<glm::dmat4> instances = readInstanceTransforms(model, node);
        for (const tinygltf::Primitive& primitive :
             gltfEntry(model.meshes, node.mesh, "mesh").primitives) {
            const geometry::Mesh part = readPrimitiveWithAttributes(model, primitive);
            for (const glm::dmat4& instance : instances)
                appendTransformed(mesh, part, transform * instance);
        }
    }
    return mesh;
}

} // namespace

Result<geometry::Mesh> decodeGltfMesh(std::string_view bytes, const std::string& folder,
                                      std::vector<std::string>* companions) {
    return catchReadErrors([&] {
        return mergeGltfScene(loadGltf(bytes, folder, GltfImageMode::Discard, companions));
    });
}

} // namespace ember::io
