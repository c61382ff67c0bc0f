#include "io/models/model_assets.h"

#include "algo/geometry/rotation.h"
#include "core/hash.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace ember::io {
namespace {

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

/// A vertex without a normal gets the mean normal of its adjacent faces.
void fillMissingNormals(geometry::Mesh& mesh) {
    const std::vector<glm::dvec3> around = geometry::computeVertexNormals(mesh);
    for (std::size_t i = 0; i < around.size(); ++i) {
        glm::vec3& normal = mesh.vertices[i].normal;
        normal = geometry::normalizeOr(std::isfinite(glm::length(normal)) ? normal : glm::vec3(0),
                                       around[i]);
    }
}

/// Instances are counted before any is copied.
std::optional<std::string> findExcessGeometry(const ModelFile& file) {
    std::size_t triangles = 0;
    std::size_t vertices = 0;
    for (const ModelFile::Part& part : file.parts) {
        triangles += part.skin->mesh.triangleCount() * part.instances.size();
        vertices += part.skin->mesh.vertices.size() * (1 + part.skin->shapeKeys.size()) *
                    part.instances.size();
    }
    if (triangles > maxMeshTriangles)
        return fmt::format("it has more than {} triangles", maxMeshTriangles);
    if (vertices > 3 * maxMeshTriangles)
        return fmt::format("it has more than {} vertices, counting those of its morphs",
                           maxMeshVertices);
    return std::nullopt;
}

model::Asset assetWithFaultsOf(const ModelFile& file) {
    return {.warning = file.readError.empty()
                           ? file.warning
                           : file.readError + "; it is drawn without that texture",
            .readError = file.readError};
}

/// A mesh with no skin is bound rigidly to its node's joint.
rigs::SkinnedMesh boundPart(const ModelFile::Part& part, const glm::dmat4& instance) {
    rigs::SkinnedMesh bound = *part.skin;
    if (bound.bones.empty())
        bound.bones = {{part.node, glm::dmat4(1)}};
    bound.influences.resize(bound.mesh.vertices.size());
    for (rigs::SkinnedMesh::Bone& bone : bound.bones)
        bone.inverseBind *= instance;
    return bound;
}

/// Appends `part` to `merged`, transformed by a matrix that may mirror it.
void appendTransformed(geometry::Mesh& merged, const geometry::Mesh& part,
                       const glm::dmat4& transform) {
    const double handedness = glm::determinant(transform) < 0 ? -1 : 1;
    const glm::dmat3 normalTransform = geometry::normalMatrix(transform) * handedness;
    const std::size_t first = merged.vertices.size();
    geometry::appendMesh(merged, part, handedness < 0);
    for (std::size_t i = 0; i < part.vertices.size(); ++i) {
        const geometry::Vertex& vertex = part.vertices[i];
        merged.vertices[first + i] = {geometry::transformPoint(transform, vertex.position),
                                      normalTransform * glm::dvec3(vertex.normal)};
        if (!part.tangents.empty())
            merged.tangents[first + i] = {glm::dmat3(transform) * glm::dvec3(part.tangents[i]),
                                          part.tangents[i].w * handedness};
    }
}

/// Joins the parts of a model in its rest pose.
class ModelMerger {
public:
    explicit ModelMerger(const ModelFile& file)
        : file_(file), matrices_(file.nodes.modelMatrices(file.nodes.restPose())) {
        for (const rigs::Rig::Morph& morph : file.morphs)
            weights_.push_back(morph.restWeight);
    }

    geometry::Mesh whole() const {
        geometry::Mesh mesh;
        for (const ModelFile::Part& part : file_.parts)
            append(part, true, mesh);
        return mesh;
    }

    /// Nodes with the same parts share a mesh, as does a model's only node with the `whole`.
    model::NodeMeshes byNode(const geometry::MeshPtr& whole) const {
        std::map<std::size_t, std::vector<const ModelFile::Part*>> partsOf;
        for (const ModelFile::Part& part : file_.parts)
            partsOf[part.node].push_back(&part);
        if (partsOf.size() == 1 && matrices_[partsOf.begin()->first] == glm::dmat4(1))
            return {{file_.nodes.joints[partsOf.begin()->first].name, whole}};

        model::NodeMeshes meshes;
        std::map<std::uint64_t, geometry::MeshPtr> shared;
        for (const auto& [node, parts] : partsOf) {
            Hasher hasher;
            for (const ModelFile::Part* part : parts)
                hasher.value(std::bit_cast<std::uintptr_t>(part->skin.get()))
                    .values(part->instances);
            geometry::MeshPtr& mesh = shared[hasher.result()];
            if (!mesh) {
                auto merged = std::make_shared<geometry::Mesh>();
                for (const ModelFile::Part* part : parts)
                    append(*part, false, *merged);
                fillMissingNormals(*merged);
                mesh = std::move(merged);
            }
            meshes.emplace(file_.nodes.joints[node].name, mesh);
        }
        return meshes;
    }

private:
    void append(const ModelFile::Part& part, bool isInModelSpace, geometry::Mesh& mesh) const {
        const glm::dmat4& toModel = matrices_[part.node];
        for (const glm::dmat4& instance : part.instances) {
            if (part.skin->bones.empty() && part.skin->shapeKeys.empty()) {
                appendTransformed(mesh, part.skin->mesh,
                                  isInModelSpace ? toModel * instance : instance);
                continue;
            }
            geometry::Mesh posed;
            boundPart(part, instance).deform(matrices_, weights_, posed);
            appendTransformed(mesh, posed,
                              isInModelSpace
                                  ? glm::dmat4(1)
                                  : geometry::tryInverse(toModel).value_or(glm::dmat4(1)));
        }
        if (!file_.hasMaterials)
            return;
        if (mesh.submeshes.empty() || mesh.submeshes.back().material != part.skin->material)
            mesh.submeshes.push_back({0, part.skin->material});
        mesh.submeshes.back().endIndex = mesh.indices.size();
    }

    const ModelFile& file_;
    std::vector<glm::dmat4> matrices_;
    std::vector<double> weights_;
};

} // namespace

Result<model::Asset> toMeshAsset(const ModelFile& file) {
    if (const std::optional<std::string> excess = findExcessGeometry(file))
        return Error{{}, {}, *excess};
    const ModelMerger merger(file);
    auto mesh = std::make_shared<geometry::Mesh>(merger.whole());
    if (const std::optional<std::string> problem = validateMesh(*mesh))
        return Error{{}, {}, *problem};
    fillMissingNormals(*mesh);

    model::Asset asset = assetWithFaultsOf(file);
    asset.nodeMeshes = std::make_shared<const model::NodeMeshes>(merger.byNode(mesh));
    asset.mesh = std::move(mesh);
    return asset;
}

Result<model::Asset> toRigAsset(const ModelFile& file) {
    if (file.nodes.joints.size() > rigs::maxJoints)
        return Error{{}, {}, fmt::format("it has more than {} nodes", rigs::maxJoints)};
    if (const std::optional<std::string> excess = findExcessGeometry(file))
        return Error{{}, {}, *excess};
    rigs::Rig rig{file.nodes, {}, file.morphs, file.clips};
    for (const ModelFile::Part& part : file.parts) {
        for (std::size_t i = 0; i < part.instances.size() && !part.skin->mesh.indices.empty(); ++i)
            fillMissingNormals(rig.parts.emplace_back(boundPart(part, part.instances[i])).mesh);
    }
    if (rig.parts.empty())
        rig.parts.push_back(rigs::buildBoneMesh(rig.skeleton));

    model::Asset asset = assetWithFaultsOf(file);
    asset.rig = std::make_shared<const rigs::Rig>(std::move(rig));
    return asset;
}

Result<model::Asset> decodeMesh(std::string_view bytes, const std::string& path,
                                bool readsMaterials, std::vector<std::string>* externalFiles) {
    if (!isMeshFile(path))
        return Error{path, {}, "does not have a mesh extension: .obj, .ply, .fbx, .gltf or .glb"};
    const Result<ModelFile> file =
        decodeModel(bytes, path, {.materials = readsMaterials, .clips = false}, externalFiles);
    Result<model::Asset> asset = file ? toMeshAsset(*file) : file.error();
    if (!asset)
        return Error{path, asset.error().location,
                     "is not a readable mesh: " + asset.error().message};
    return asset;
}

Result<model::Asset> decodeRig(std::string_view bytes, const std::string& path,
                               std::vector<std::string>* externalFiles) {
    const Result<ModelFile> file = decodeModel(bytes, path, {}, externalFiles);
    return file ? toRigAsset(*file) : file.error();
}

} // namespace ember::io
