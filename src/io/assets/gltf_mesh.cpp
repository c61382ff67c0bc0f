#include "io/assets/gltf_mesh.h"

#include "io/assets/gltf_model.h"
#include "io/assets/mesh_file.h"
#include "io/json/json_node.h"

namespace ember {
namespace {

bool isDeformedAtRest(const tinygltf::Model& model) {
    const auto isMorphed = [](const auto& holder) {
        return std::ranges::any_of(holder.weights, [](double weight) { return weight != 0; });
    };
    return !model.skins.empty() || std::ranges::any_of(model.meshes, isMorphed) ||
           std::ranges::any_of(model.nodes, isMorphed);
}

/// A skinned mesh is positioned by its joints, not by its node.
Mesh restPoseOf(const Rig& rig) {
    const Posture rest = rig.rest();
    const std::vector<glm::dmat4> joints = rig.skeleton.matricesOf(rest);
    Mesh mesh;
    for (const SkinPart& part : rig.parts)
        part.deform(joints, rest.morphs, mesh);
    return mesh;
}

Mesh meshOfScene(const tinygltf::Model& model) {
    if (isDeformedAtRest(model))
        return restPoseOf(bareRigOf(model));
    std::vector<std::pair<int, glm::dmat4>> waiting;
    for (const int root : gltfEntry(model.scenes, std::max(model.defaultScene, 0), "scene").nodes)
        waiting.emplace_back(root, 1);

    Mesh mesh;
    for (std::size_t i = 0; i < waiting.size(); ++i) {
        if (waiting.size() > model.nodes.size())
            refuseGltf("its nodes do not form a tree");
        const tinygltf::Node& node = gltfEntry(model.nodes, waiting[i].first, "node");
        const glm::dmat4 placing = waiting[i].second * placingOf(node);
        for (const int child : node.children)
            waiting.emplace_back(child, placing);
        if (node.mesh < 0)
            continue;
        const std::vector<glm::dmat4> instances = instancesOf(model, node);
        for (const tinygltf::Primitive& primitive :
             gltfEntry(model.meshes, node.mesh, "mesh").primitives) {
            const Mesh part = meshOf(model, primitive);
            for (const glm::dmat4& instance : instances)
                appendPlaced(mesh, part, placing * instance);
        }
    }
    return mesh;
}

} // namespace

Result<Mesh> decodeGltfMesh(std::string_view bytes, const std::string& folder,
                            std::vector<std::string>* companions) {
    return attempt(
        [&] { return meshOfScene(loadGltf(bytes, folder, GltfImages::Dropped, companions)); });
}

} // namespace ember
