#include "io/assets/mesh_file.h"

#include "algo/geometry/rotation.h"
#include "algo/image/color.h"
#include "core/hash.h"
#include "core/text.h"
#include "io/assets/gltf_mesh.h"
#include "io/files/files.h"
#include "io/files/text_lines.h"
#include "io/json/json_node.h"
#include "model/property.h"

#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <sstream>

namespace ember::io {
namespace {

/// Normalises the header's encoding and line ends. The body may be binary, so it is left unchanged
/// where possible.
void normalizePlyHeader(std::string& bytes) {
    if (bytes.find('\n') == std::string::npos)
        std::replace(bytes.begin(), bytes.end(), '\r', '\n');
    if (const std::size_t end = bytes.find("end_header"); end != std::string::npos)
        bytes.replace(0, end, normalizeText(std::string_view(bytes).substr(0, end)));
}

/// Returns what is wrong with a PLY header, if anything. Assimp trusts the header: it allocates for
/// the declared element counts, and reads past the end of the data.
std::optional<std::string> validatePlyHeader(const std::string& bytes) {
    const std::size_t end = bytes.find("end_header");
    if (end == std::string::npos)
        return "its header does not end";

    // Assimp also skips any header line that it cannot parse, which silently loses the faces.
    const std::vector<std::string_view> lines = splitLines(std::string_view(bytes).substr(0, end));
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const std::string_view line = trimmed(lines[i]);
        const auto isNonPrintable = [](unsigned char letter) {
            return letter > '~' || (letter < ' ' && letter != '\t');
        };
        if (!line.starts_with("comment") && !line.starts_with("obj_info") &&
            std::ranges::any_of(line, isNonPrintable))
            return fmt::format(
                "line {} has a character that is not plain ASCII, such as a no-break space", i + 1);
    }

    double declaredElements = 0;
    std::istringstream header(bytes.substr(0, end));
    for (std::string word; header >> word;) {
        std::string count;
        if (word == "element" && header >> word >> count)
            declaredElements += parseNumber(count).value_or(0);
    }
    const bool isText = bytes.rfind("format ascii", end) != std::string::npos;
    const auto body = std::string_view(bytes).substr(end);
    const auto maxElements =
        isText ? std::count(body.begin(), body.end(), '\n') : std::ssize(body) / 3;
    if (declaredElements > static_cast<double>(maxElements))
        return "it is cut short: its header declares more elements than it holds";
    return std::nullopt;
}

geometry::Mesh convertAssimpMesh(const aiMesh& part) {
    geometry::Mesh mesh;
    for (unsigned i = 0; i < part.mNumVertices; ++i) {
        const aiVector3D at = part.mVertices[i];
        const aiVector3D normal = part.HasNormals() ? part.mNormals[i] : aiVector3D();
        mesh.vertices.push_back({{at.x, at.y, at.z}, {normal.x, normal.y, normal.z}});
        if (part.HasTextureCoords(0))
            mesh.uvs.emplace_back(part.mTextureCoords[0][i].x, 1 - part.mTextureCoords[0][i].y);
        if (part.HasVertexColors(0)) {
            const aiColor4D& color = part.mColors[0][i];
            mesh.colors.push_back(image::toLinear(
                glm::clamp(image::Color(color.r, color.g, color.b, color.a), 0.0, 1.0)));
        }
    }
    for (const aiFace& face : std::span(part.mFaces, part.mNumFaces)) {
        if (face.mNumIndices == 3)
            mesh.indices.insert(mesh.indices.end(), face.mIndices, face.mIndices + 3);
    }
    return mesh;
}

/// Converts from the axes that an FBX file declares to ours: X right, Y up and Z to the front.
glm::dmat4 axisConversionOf(const aiScene& scene) {
    const std::array<std::string, 3> keys{"CoordAxis", "UpAxis", "FrontAxis"};
    glm::dmat3 conversion(0);
    for (int ours = 0; ours < 3 && scene.mMetaData; ++ours) {
        std::int32_t theirs = -1;
        std::int32_t sign = 1;
        scene.mMetaData->Get(keys.at(ours), theirs);
        scene.mMetaData->Get(keys.at(ours) + "Sign", sign);
        if (theirs >= 0 && theirs < 3)
            conversion[theirs][ours] = sign < 0 ? -1 : 1;
    }
    return glm::determinant(conversion) == 0 ? glm::dmat4(1) : glm::dmat4(conversion);
}

geometry::Mesh mergeAssimpScene(const aiScene& scene) {
    geometry::Mesh mesh;
    std::vector<std::pair<const aiNode*, glm::dmat4>> pending{
        {scene.mRootNode, axisConversionOf(scene)}};
    for (std::size_t i = 0; i < pending.size(); ++i) {
        const aiNode& node = *pending[i].first;
        const glm::dmat4 transform =
            pending[i].second * glm::dmat4(glm::transpose(glm::make_mat4(node.mTransformation[0])));
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
            pending.emplace_back(child, transform);
        for (const unsigned part : std::span(node.mMeshes, node.mNumMeshes))
            appendTransformed(mesh, convertAssimpMesh(*scene.mMeshes[part]), transform);
    }
    return mesh;
}

Result<geometry::Mesh> decodeWithAssimp(std::string bytes, const std::string& extension) {
    if (bytes.starts_with("\xEF\xBB\xBF"))
        bytes.erase(0, 3);
    if (extension == "ply") {
        normalizePlyHeader(bytes);
        if (const std::optional<std::string> problem = validatePlyHeader(bytes))
            return Error{{}, {}, *problem};
    }

    Assimp::Importer importer;
    // Later versions of Assimp would apply an FBX file's axes as well.
    importer.SetPropertyBool("AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION", true);
    const aiScene* scene =
        importer.ReadFileFromMemory(bytes.data(), bytes.size(), 0, extension.c_str());

    // Assimp's validation would reject a point cloud, which needs none of these steps.
    const bool isPointCloud = scene && scene->mNumMeshes == 1 && scene->mMeshes[0]->mNumFaces == 0;
    if (scene && !isPointCloud)
        scene = importer.ApplyPostProcessing(aiProcess_ValidateDataStructure);
    if (scene && !isPointCloud)
        scene = importer.ApplyPostProcessing(aiProcess_Triangulate | aiProcess_GlobalScale);
    if (!scene)
        return Error{{}, {}, importer.GetErrorString()};
    return catchReadErrors([&] {
        return isPointCloud ? convertAssimpMesh(*scene->mMeshes[0]) : mergeAssimpScene(*scene);
    });
}

/// Assimp, and many glTF files, duplicate a vertex for every face corner that uses it.
std::size_t countDistinctPositions(const geometry::Mesh& mesh) {
    std::vector<std::uint64_t> hashes;
    hashes.reserve(mesh.vertices.size());
    for (const geometry::Vertex& vertex : mesh.vertices)
        hashes.push_back(Hasher().value(vertex.position).result());
    std::ranges::sort(hashes);
    return std::unique(hashes.begin(), hashes.end()) - hashes.begin();
}

std::optional<std::string> validateMesh(const geometry::Mesh& mesh) {
    if (mesh.vertices.empty())
        return "it has no vertices";
    if (mesh.vertices.size() > maxMeshVertices && countDistinctPositions(mesh) > maxMeshVertices)
        return fmt::format("it has more than {} vertices", maxMeshVertices);
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        if (!(glm::length(mesh.vertices[i].position) <= model::maxPropertyValue))
            return fmt::format("vertex {} is not within {} m of the origin", i + 1,
                               model::maxPropertyValue);
    }
    if (std::any_of(mesh.indices.begin(), mesh.indices.end(),
                    [&](std::uint32_t index) { return index >= mesh.vertices.size(); }))
        return "a face names a vertex that it does not have";
    return std::nullopt;
}

/// Appends an optional vertex attribute, which either mesh may lack.
template <class Attribute>
void appendAttribute(std::vector<Attribute>& merged, std::size_t mergedCount,
                     const std::vector<Attribute>& part, std::size_t partCount,
                     const Attribute& fallback) {
    if (merged.empty() && part.empty())
        return;
    merged.resize(mergedCount, fallback);
    merged.insert(merged.end(), part.begin(), part.end());
    merged.resize(mergedCount + partCount, fallback);
}

/// A vertex without a normal gets the mean normal of its adjacent faces.
void fillMissingNormals(geometry::Mesh& mesh) {
    const std::vector<glm::dvec3> around = geometry::computeVertexNormals(mesh);
    for (std::size_t i = 0; i < around.size(); ++i) {
        glm::vec3& normal = mesh.vertices[i].normal;
        normal = geometry::normalizeOr(std::isfinite(glm::length(normal)) ? normal : glm::vec3(0),
                                       around[i]);
    }
}

} // namespace

void appendTransformed(geometry::Mesh& merged, const geometry::Mesh& part,
                       const glm::dmat4& transform) {
    if (merged.indices.size() + part.indices.size() > 3 * maxMeshTriangles)
        throw ReadException(
            {{}, {}, fmt::format("it has more than {} triangles", maxMeshTriangles)});
    if (merged.vertices.size() + part.vertices.size() > 3 * maxMeshTriangles)
        throw ReadException({{}, {}, fmt::format("it has more than {} vertices", maxMeshVertices)});

    const bool mirrors = glm::determinant(transform) < 0;
    const glm::dmat3 normalTransform = geometry::normalMatrix(transform) * (mirrors ? -1.0 : 1.0);
    const auto first = static_cast<std::uint32_t>(merged.vertices.size());
    for (const geometry::Vertex& vertex : part.vertices)
        merged.vertices.push_back({geometry::transformPoint(transform, vertex.position),
                                   normalTransform * glm::dvec3(vertex.normal)});
    appendAttribute(merged.uvs, first, part.uvs, part.vertices.size(), glm::vec2(0));
    appendAttribute(merged.colors, first, part.colors, part.vertices.size(), glm::vec4(1));
    for (std::size_t i = 0; i < part.indices.size(); i += 3)
        merged.indices.insert(merged.indices.end(),
                              {first + part.indices[i], first + part.indices[i + (mirrors ? 2 : 1)],
                               first + part.indices[i + (mirrors ? 1 : 2)]});
}

bool isMeshFile(const std::string& path) {
    constexpr std::array extensions{"obj", "ply", "fbx", "gltf", "glb"};
    return std::find(extensions.begin(), extensions.end(), extensionOf(path)) != extensions.end();
}

Result<geometry::Mesh> decodeMesh(const std::string& bytes, const std::string& path,
                                  std::vector<std::string>* companions) {
    if (!isMeshFile(path))
        return Error{path, {}, "does not have a mesh extension: .obj, .ply, .fbx, .gltf or .glb"};

    const std::string extension = extensionOf(path);
    Result<geometry::Mesh> mesh = Error{{}, {}, "it is empty"};
    if (!bytes.empty())
        mesh = extension.starts_with("gl") ? decodeGltfMesh(bytes, folderOf(path), companions)
                                           : decodeWithAssimp(bytes, extension);
    if (const auto problem = mesh ? validateMesh(*mesh) : mesh.error().message)
        return Error{path, {}, "is not a readable mesh: " + *problem};
    fillMissingNormals(*mesh);
    return mesh;
}

} // namespace ember::io
