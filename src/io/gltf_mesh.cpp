#include "io/gltf_mesh.h"

#include "io/gltf_model.h"
#include "io/json_node.h"

namespace ember {
namespace {

Mesh meshOfScene(const tinygltf::Model& model) {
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
        for (const tinygltf::Primitive& part :
             gltfEntry(model.meshes, node.mesh, "mesh").primitives)
            addPart(model, part, placing, mesh);
    }
    return mesh;
}

} // namespace

Result<Mesh> decodeGltfMesh(std::string_view bytes, const std::string& folder) {
    return attempt([&] { return meshOfScene(loadGltf(bytes, folder)); });
}

} // namespace ember
