#include "io/mesh_file.h"

#include "algo/rotation.h"
#include "core/text.h"
#include "io/files.h"
#include "io/gltf_mesh.h"
#include "io/text_lines.h"
#include "model/property.h"

#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace ember {
namespace {

/// What follows the header may be binary, and is left alone if it can be.
void tidyPly(std::string& bytes) {
    if (bytes.find('\n') == std::string::npos)
        std::replace(bytes.begin(), bytes.end(), '\r', '\n');
    if (const std::size_t end = bytes.find("end_header"); end != std::string::npos)
        bytes.replace(0, end, plainText(std::string_view(bytes).substr(0, end)));
}

/// Assimp trusts a PLY header: it allocates whatever that promises, and reads on past the end.
std::optional<std::string> faultInPlyHeader(const std::string& bytes) {
    const std::size_t end = bytes.find("end_header");
    if (end == std::string::npos)
        return "its header does not end";

    // It also passes over a line that it cannot read, and so loses the faces without a word.
    const std::vector<std::string_view> lines = linesOf(std::string_view(bytes).substr(0, end));
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const std::string_view line = trimmed(lines[i]);
        const auto isOdd = [](unsigned char letter) {
            return letter > '~' || (letter < ' ' && letter != '\t');
        };
        if (!line.starts_with("comment") && !line.starts_with("obj_info") &&
            std::ranges::any_of(line, isOdd))
            return fmt::format(
                "line {} has a character that is not plain ASCII, such as a no-break space", i + 1);
    }

    double promised = 0;
    std::istringstream header(bytes.substr(0, end));
    for (std::string word; header >> word;) {
        std::string count;
        if (word == "element" && header >> word >> count)
            promised += parseNumber(count).value_or(0);
    }
    const bool isText = bytes.rfind("format ascii", end) != std::string::npos;
    const auto body = std::string_view(bytes).substr(end);
    const auto room = isText ? std::count(body.begin(), body.end(), '\n') : std::ssize(body) / 3;
    if (promised > static_cast<double>(room))
        return "it is cut short: its header promises more than it holds";
    return std::nullopt;
}

Result<Mesh> decodeWithAssimp(std::string bytes, const std::string& extension) {
    if (bytes.starts_with("\xEF\xBB\xBF"))
        bytes.erase(0, 3);
    if (extension == "ply") {
        tidyPly(bytes);
        if (const std::optional<std::string> fault = faultInPlyHeader(bytes))
            return Error{{}, {}, *fault};
    }

    Assimp::Importer importer;
    const aiScene* scene =
        importer.ReadFileFromMemory(bytes.data(), bytes.size(), 0, extension.c_str());

    // Assimp's check would refuse a cloud of points, which needs none of these steps.
    const bool isCloud = scene && scene->mNumMeshes == 1 && scene->mMeshes[0]->mNumFaces == 0;
    if (scene && !isCloud)
        scene = importer.ApplyPostProcessing(aiProcess_ValidateDataStructure);
    if (scene && !isCloud)
        scene = importer.ApplyPostProcessing(aiProcess_Triangulate | aiProcess_GlobalScale |
                                             aiProcess_PreTransformVertices);
    if (!scene)
        return Error{{}, {}, importer.GetErrorString()};

    Mesh mesh;
    for (const aiMesh* part : std::span(scene->mMeshes, scene->mNumMeshes)) {
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        for (unsigned i = 0; i < part->mNumVertices; ++i) {
            const aiVector3D at = part->mVertices[i];
            const aiVector3D normal = part->HasNormals() ? part->mNormals[i] : aiVector3D();
            mesh.vertices.push_back({{at.x, at.y, at.z}, {normal.x, normal.y, normal.z}});
        }
        for (const aiFace& face : std::span(part->mFaces, part->mNumFaces)) {
            for (unsigned corner = 0; face.mNumIndices == 3 && corner < 3; ++corner)
                mesh.indices.push_back(first + face.mIndices[corner]);
        }
    }
    return mesh;
}

std::optional<std::string> faultIn(const Mesh& mesh) {
    if (mesh.vertices.empty())
        return "it has no vertices";
    if (mesh.vertices.size() > mostMeshVertices)
        return fmt::format("it has more than {} vertices", mostMeshVertices);
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        if (!(glm::length(mesh.vertices[i].position) <= largestNumber))
            return fmt::format("vertex {} is not a place within {} m", i + 1, largestNumber);
    }
    if (std::any_of(mesh.indices.begin(), mesh.indices.end(),
                    [&](std::uint32_t index) { return index >= mesh.vertices.size(); }))
        return "a face names a vertex that it does not have";
    return std::nullopt;
}

/// A vertex that has none takes the mean of its faces'.
void completeNormals(Mesh& mesh) {
    const std::vector<glm::dvec3> around = faceNormalsAround(mesh);
    for (std::size_t i = 0; i < around.size(); ++i) {
        glm::vec3& normal = mesh.vertices[i].normal;
        normal = directionOf(std::isfinite(glm::length(normal)) ? normal : glm::vec3(0), around[i]);
    }
}

} // namespace

bool isMeshFile(const std::string& path) {
    constexpr std::array extensions{"obj", "ply", "fbx", "gltf", "glb"};
    return std::find(extensions.begin(), extensions.end(), extensionOf(path)) != extensions.end();
}

Result<Mesh> decodeMesh(const std::string& bytes, const std::string& path) {
    if (!isMeshFile(path))
        return Error{path, {}, "is not named as a mesh: .obj, .ply, .fbx, .gltf or .glb"};

    const std::string extension = extensionOf(path);
    Result<Mesh> mesh = Error{{}, {}, "it is empty"};
    if (!bytes.empty())
        mesh = extension.starts_with("gl") ? decodeGltfMesh(bytes, folderOf(path))
                                           : decodeWithAssimp(bytes, extension);
    if (const auto fault = mesh ? faultIn(*mesh) : mesh.error().cause)
        return Error{path, {}, "is not a readable mesh: " + *fault};
    completeNormals(*mesh);
    return mesh;
}

} // namespace ember
