#include "io/models/assimp_reader.h"

#include "algo/curves/spline.h"
#include "algo/geometry/rotation.h"
#include "algo/image/color.h"
#include "core/hash.h"
#include "core/text.h"
#include "io/files/files.h"
#include "io/json/json_node.h"
#include "io/models/assimp_import.h"
#include "io/models/assimp_materials.h"
#include "io/models/assimp_nodes.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <unordered_map>

namespace ember::io {
namespace {

glm::dvec3 toVector(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

geometry::Mesh convertAssimpMesh(const aiMesh& part) {
    geometry::Mesh mesh;
    for (unsigned i = 0; i < part.mNumVertices; ++i) {
        const aiVector3D at = part.mVertices[i];
        const aiVector3D normal = part.HasNormals() ? part.mNormals[i] : aiVector3D();
        mesh.vertices.push_back({{at.x, at.y, at.z}, {normal.x, normal.y, normal.z}});
        if (part.HasTextureCoords(0))
            mesh.uvs.emplace_back(part.mTextureCoords[0][i].x, 1 - part.mTextureCoords[0][i].y);
        if (part.HasTextureCoords(1))
            mesh.secondUvs.emplace_back(part.mTextureCoords[1][i].x,
                                        1 - part.mTextureCoords[1][i].y);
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
    const auto isFinite = [](const geometry::Vertex& vertex) {
        return std::isfinite(glm::length(vertex.position));
    };
    if (const auto bad = std::ranges::find_if_not(mesh.vertices, isFinite);
        bad != mesh.vertices.end())
        throw ReadException(
            {{},
             {},
             fmt::format("vertex {} is not within {} m of the origin",
                         bad - mesh.vertices.begin() + 1, model::maxPropertyValue)});
    return mesh;
}

/// Assimp joins the names of a channel and its shape with a dot. Maya puts the deformer's before.
std::string blendShapeName(const std::string& joined) {
    const std::size_t half = joined.size() / 2;
    if (joined.size() % 2 == 1 && joined[half] == '.' &&
        joined.substr(0, half) == joined.substr(half + 1))
        return joined.substr(0, half);
    return joined.substr(joined.find('.') + 1);
}

/// Blend shapes seldom have normals, so each vertex's turns as the faces round its position do.
void addNormalDeltas(const geometry::Mesh& mesh, std::vector<geometry::Vertex>& deltas) {
    const auto keyOf = [&](std::size_t vertex) {
        return Hasher().value(mesh.vertices[vertex].position).result();
    };
    std::unordered_map<std::uint64_t, std::pair<glm::dvec3, glm::dvec3>> sums;
    for (std::size_t i = 0; i < mesh.triangleCount(); ++i) {
        const std::span<const std::uint32_t> corners(&mesh.indices[3 * i], 3);
        geometry::Triangle moved = mesh.triangle(i);
        for (std::size_t k = 0; k < 3; ++k)
            moved.at(k) += deltas[corners[k]].position;
        for (const std::uint32_t corner : corners) {
            auto& [before, after] =
                sums.try_emplace(keyOf(corner), glm::dvec3(0), glm::dvec3(0)).first->second;
            before += geometry::areaVectorOf(mesh.triangle(i));
            after += geometry::areaVectorOf(moved);
        }
    }
    for (const std::uint32_t vertex : mesh.indices) {
        const auto& [before, after] = sums.at(keyOf(vertex));
        deltas[vertex].normal = geometry::normalizeOr(after, glm::dvec3(0)) -
                                geometry::normalizeOr(before, glm::dvec3(0));
    }
}

/// Keeps the four heaviest bones of each vertex. Returns false if one is left out.
bool addInfluence(rigs::SkinnedMesh::Influence& influence, std::size_t bone, float weight) {
    int lightest = 0;
    for (int k = 1; k < 4; ++k)
        lightest = influence.weights[k] < influence.weights[lightest] ? k : lightest;
    const bool fits = influence.weights[lightest] == 0 || weight == 0;
    if (weight > influence.weights[lightest] && std::isfinite(weight)) {
        influence.bones[lightest] = static_cast<std::uint16_t>(bone);
        influence.weights[lightest] = weight;
    }
    return fits;
}

class AssimpSceneReader {
public:
    AssimpSceneReader(const aiScene& scene, const std::string& path, ModelContents contents)
        : scene_(scene), contents_(contents), nodes_(scene, file_) {
        if (contents.materials)
            materials_ = readAssimpMaterials(scene, path, file_);
    }

    ModelFile read() {
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            for (const unsigned index : std::span(nodes_.at(i).mMeshes, nodes_.at(i).mNumMeshes))
                addPart(*scene_.mMeshes[index], i);
        }
        if (file_.parts.empty() && scene_.mNumMeshes == 1)
            addPart(*scene_.mMeshes[0], file_.addNode({"points", std::nullopt}));
        if (contents_.clips) {
            readAttachments();
            for (const aiAnimation* animation :
                 std::span(scene_.mAnimations, scene_.mNumAnimations))
                readClip(*animation);
        }
        return std::move(file_);
    }

private:
    void addPart(const aiMesh& source, std::size_t node) {
        const bool isRigid = !source.HasBones() && source.mNumAnimMeshes == 0;
        std::shared_ptr<const rigs::SkinnedMesh>& known = parts_[{&source, isRigid ? 0 : node}];
        if (!known) {
            rigs::SkinnedMesh part;
            part.mesh = convertAssimpMesh(source);

            // As a static mesh, a skin is in its bind pose.
            if (contents_.clips) {
                if (source.HasBones())
                    readSkin(source, node, part);
                readShapeKeys(source, node, part);
            }
            if (source.mMaterialIndex < materials_.size()) {
                part.material = materials_[source.mMaterialIndex];
                file_.hasMaterials = file_.hasMaterials || source.HasVertexColors(0) ||
                                     !isDefaultMaterial(*scene_.mMaterials[source.mMaterialIndex]);
            }
            known = std::make_shared<const rigs::SkinnedMesh>(std::move(part));
        }
        file_.parts.push_back({node, known});
    }

    /// A vertex with no weights stays with the mesh's node, which is the first bone.
    void readSkin(const aiMesh& source, std::size_t node, rigs::SkinnedMesh& part) {
        part.bones.push_back({node, glm::dmat4(1)});
        part.influences.assign(source.mNumVertices, {glm::u16vec4(0), glm::vec4(0)});
        for (const aiBone* bone : std::span(source.mBones, source.mNumBones)) {
            const std::optional<std::size_t> joint = nodes_.find(bone->mName);
            if (!joint || part.bones.size() > rigs::maxJoints)
                throw ReadException(
                    {{},
                     {},
                     fmt::format("its skin uses the joint {}, which is not in the scene",
                                 inQuotes(bone->mName.C_Str()))});
            for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
                if (weight.mVertexId < source.mNumVertices &&
                    !addInfluence(part.influences[weight.mVertexId], part.bones.size(),
                                  weight.mWeight))
                    file_.omissions.insert("only the four heaviest joints of each vertex are used");
            }
            if (*joint == node)
                part.bones.front().inverseBind = toMatrix(bone->mOffsetMatrix);
            part.bones.push_back({*joint, toMatrix(bone->mOffsetMatrix)});
        }
        for (rigs::SkinnedMesh::Influence& influence : part.influences) {
            const float total = glm::dot(influence.weights, glm::vec4(1));
            influence.weights = total > 0 ? influence.weights / total : glm::vec4(1, 0, 0, 0);
        }
    }

    /// A mesh that Assimp has split by material has the same morph targets in each part.
    void readShapeKeys(const aiMesh& source, std::size_t node, rigs::SkinnedMesh& part) {
        for (unsigned k = 0; k < source.mNumAnimMeshes; ++k) {
            const aiAnimMesh& target = *source.mAnimMeshes[k];
            const auto [morph, isNew] = morphs_.try_emplace({node, k}, file_.morphs.size());
            if (isNew)
                file_.morphs.push_back({blendShapeName(target.mName.C_Str())});
            file_.omissions.insert("the default weights of its blend shapes are left out");
            rigs::SkinnedMesh::ShapeKey& key =
                part.shapeKeys.emplace_back(rigs::SkinnedMesh::ShapeKey{
                    morph->second, std::vector(source.mNumVertices,
                                               geometry::Vertex{glm::vec3(0), glm::vec3(0)})});
            for (unsigned i = 0;
                 target.HasPositions() && i < std::min(source.mNumVertices, target.mNumVertices);
                 ++i) {
                const glm::dvec3 delta = toVector(target.mVertices[i] - source.mVertices[i]);
                key.deltas[i].position = std::isfinite(glm::length(delta)) ? delta : glm::dvec3(0);
            }
            addNormalDeltas(part.mesh, key.deltas);
        }
    }

    void readClip(const aiAnimation& animation) {
        rigs::Clip clip = nodes_.readClip(animation, file_.nodes);
        for (const aiMeshMorphAnim* source :
             std::span(animation.mMorphMeshChannels, animation.mNumMorphMeshChannels))
            readMorphChannels(*source, animation, clip);
        if (clip.channels.empty())
            return;

        // Blender names a take after its armature too.
        clip.name = split(clip.name, '|').back();
        if (clip.name.empty() || std::ranges::count(file_.clips, clip.name, &rigs::Clip::name) > 0)
            clip.name +=
                fmt::format("{}{}", clip.name.empty() ? "clip" : ".", file_.clips.size() + 1);
        file_.clips.push_back(std::move(clip));
    }

    /// Assimp names such a channel after its node, with `*` and a number.
    void readMorphChannels(const aiMeshMorphAnim& source, const aiAnimation& animation,
                           rigs::Clip& clip) const {
        const std::string name = source.mName.C_Str();
        const std::optional<std::size_t> node =
            nodes_.find(aiString(name.substr(0, name.rfind('*'))));
        std::map<std::size_t, std::map<double, double>> keysOf;
        for (const aiMeshMorphKey& key : std::span(source.mKeys, node ? source.mNumKeys : 0)) {
            for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i) {
                const auto morph = morphs_.find({node.value(), key.mValues[i]});
                if (morph != morphs_.end() && std::isfinite(key.mTime + key.mWeights[i]))
                    keysOf[morph->second][secondsOf(animation, key.mTime)] = key.mWeights[i];
            }
        }
        for (const auto& [morph, keys] : keysOf) {
            auto times = std::make_shared<std::vector<double>>();
            rigs::ClipChannel& channel = clip.channels.emplace_back(
                rigs::ClipChannel{rigs::ClipChannel::TargetPath::Morph, morph, times});
            for (const auto& [time, weight] : keys) {
                times->push_back(time);
                channel.values.emplace_back(weight, 0, 0, 0);
            }
            clip.duration = std::max(clip.duration, times->back());
        }
    }

    void readAttachments() {
        for (const aiCamera* camera : std::span(scene_.mCameras, scene_.mNumCameras)) {

            file_.omissions.insert(
                "its cameras are read as perspective ones, with the default clip planes");
            const double fov = 2 * std::atan(std::tan(camera->mHorizontalFOV / 2) /
                                             (camera->mAspect > 0 ? camera->mAspect : 1));
            if (const std::optional<std::size_t> node = nodes_.find(camera->mName))
                file_.attachments.push_back(
                    {*node, sim::Lens{.fov = glm::degrees(fov)}, std::nullopt,
                     curves::lookRotation(toVector(camera->mLookAt), toVector(camera->mUp))});
        }
        for (const aiLight* light : std::span(scene_.mLights, scene_.mNumLights)) {
            const std::optional<std::size_t> node = nodes_.find(light->mName);
            if (node && light->mType >= aiLightSource_DIRECTIONAL &&
                light->mType <= aiLightSource_SPOT)
                file_.attachments.push_back({*node, std::nullopt, lightOf(*light),
                                             curves::lookRotation({0, -1, 0}, {0, 0, -1})});
            else
                file_.omissions.insert(fmt::format("its area or ambient light {} is left out",
                                                   inQuotes(light->mName.C_Str())));
        }
    }

    /// Blender writes watts, and others a multiple of a white light.
    sim::Light lightOf(const aiLight& source) const {
        constexpr auto pi = glm::pi<float>();
        sim::Light light{source.mType == aiLightSource_DIRECTIONAL,
                         {source.mColorDiffuse.r, source.mColorDiffuse.g, source.mColorDiffuse.b}};
        if (isFromBlender(scene_))
            light.color /= light.directional ? pi : 4 * pi * pi;
        if (source.mType == aiLightSource_SPOT)
            light.cone = {glm::degrees(source.mAngleInnerCone) / 2,
                          glm::degrees(source.mAngleOuterCone) / 2};
        return light;
    }

    const aiScene& scene_;
    ModelContents contents_;
    ModelFile file_;
    AssimpNodes nodes_;
    std::vector<materials::MaterialPtr> materials_;
    std::map<std::pair<const aiMesh*, std::size_t>, std::shared_ptr<const rigs::SkinnedMesh>>
        parts_;
    std::map<std::pair<std::size_t, unsigned>, std::size_t> morphs_; ///< By node and target.
};

/// The file that names the textures, and that their paths start from.
const std::string& materialsPathOf(const AssimpImport& parsed, const std::string& path) {
    return parsed.materialLibraries().empty() ? path : parsed.materialLibraries().front();
}

std::vector<std::string> externalFilesOf(const AssimpImport& parsed, const std::string& path) {
    std::vector<std::string> files =
        externalTexturesOf(parsed.scene(), materialsPathOf(parsed, path));
    files.insert(files.end(), parsed.materialLibraries().begin(), parsed.materialLibraries().end());
    return files;
}

} // namespace

ModelFile readWithAssimp(std::string_view bytes, const std::string& path, ModelContents contents,
                         std::vector<std::string>& externalFiles) {
    const AssimpImport parsed(std::string(bytes), path, contents.materials);
    if (contents.materials)
        externalFiles = externalFilesOf(parsed, path);
    ModelFile file =
        AssimpSceneReader(parsed.scene(), materialsPathOf(parsed, path), contents).read();
    for (const std::string& library : parsed.emptyLibraries())
        file.warning = fmt::format("has a material library, {}, with no material that can be read",
                                   inQuotes(split(library, '/').back()));
    for (const std::string& library : parsed.materialLibraries()) {
        if (!fileExists(library))
            file.warning = fmt::format("has a material library, {}, that is missing",
                                       inQuotes(split(library, '/').back()));
    }
    if (parsed.hasTextureTransforms())
        file.omissions.insert("the scales and offsets of its textures are left out");
    return file;
}

std::vector<std::string> assimpExternalFiles(std::string_view bytes, const std::string& path) {
    // The geometry of an OBJ does not matter here, and may be slow to read.
    const std::string extension = extensionOf(path);
    const std::string text = extension == "obj"
                                 ? fmt::format("{}\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
                                               fmt::join(materialLibraryLinesOf(bytes), "\n"))
                                 : std::string(bytes);
    if (extension == "ply" || text.empty())
        return {};
    const Result<std::vector<std::string>> files =
        catchReadErrors([&] { return externalFilesOf(AssimpImport(text, path, true), path); });
    return files ? *files : std::vector<std::string>();
}

} // namespace ember::io
