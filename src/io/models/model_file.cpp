#include "io/models/model_file.h"

#include "io/files/files.h"
#include "io/files/gltf_external_files.h"
#include "io/files/text_lines.h"
#include "io/json/json_node.h"
#include "io/models/assimp_reader.h"
#include "io/models/gltf_reader.h"

#include <algorithm>

namespace ember::io {

std::size_t ModelFile::addNode(rigs::Joint node) {
    while (!names_.insert(node.name).second)
        node.name += '.' + std::to_string(nodes.joints.size());
    nodes.joints.push_back(std::move(node));
    return nodes.joints.size() - 1;
}

bool ModelFile::isDeformable() const {
    return !morphs.empty() ||
           std::ranges::any_of(parts, [](const Part& part) { return !part.skin->bones.empty(); });
}

bool isMeshFile(const std::string& path) {
    constexpr std::array extensions{"obj", "ply", "fbx", "gltf", "glb"};
    return std::find(extensions.begin(), extensions.end(), extensionOf(path)) != extensions.end();
}

Result<ModelFile> decodeModel(std::string_view bytes, const std::string& path,
                              ModelContents contents, std::vector<std::string>* externalFiles) {
    if (bytes.empty())
        return Error{{}, {}, "it is empty"};
    if (hasUtf16Mark(bytes))
        return decodeModel(normalizeText(bytes), path, contents, externalFiles);
    std::vector<std::string> ignored;
    return catchReadErrors([&] {
        std::vector<std::string>& listed = externalFiles ? *externalFiles : ignored;
        return isGltfFile(path) ? readGltf(bytes, folderOf(path), contents, listed)
                                : readWithAssimp(bytes, path, contents, listed);
    });
}

std::vector<std::string> modelExternalFiles(std::string_view bytes, const std::string& path) {
    if (hasUtf16Mark(bytes))
        return modelExternalFiles(normalizeText(bytes), path);
    return isGltfFile(path) ? parseGltfExternalFiles(bytes, folderOf(path))
                            : assimpExternalFiles(bytes, path);
}

} // namespace ember::io
