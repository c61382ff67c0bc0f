#include "io/models/gltf_reader.h"

#include "algo/geometry/rotation.h"
#include "io/json/json_node.h"
#include "io/models/gltf_animations.h"
#include "io/models/gltf_lights.h"
#include "io/models/gltf_materials.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace ember::io {
namespace {

rigs::JointPose nodeRestPose(const tinygltf::Node& node) {
    if (node.matrix.size() == 16)
        return rigs::JointPose::fromMatrix(localTransformOf(node));
    rigs::JointPose pose;
    if (node.translation.size() == 3)
        pose.translation = glm::make_vec3(node.translation.data());
    if (node.rotation.size() == 4)
        pose.rotation =
            glm::normalize(geometry::fromComponents(glm::make_vec4(node.rotation.data())));
    if (node.scale.size() == 3)
        pose.scale = glm::make_vec3(node.scale.data());
    return pose;
}

class GltfSceneReader {
public:
    GltfSceneReader(const tinygltf::Model& model, ModelContents contents)
        : model_(model), contents_(contents) {}

    ModelFile read() {
        readNodes();
        for (auto& [index, target] : targets_) {
            const tinygltf::Node& node = model_.nodes[index];
            if (node.mesh >= 0)
                readMesh(node, target);
            if (contents_.clips)
                readGltfAttachments(model_, node, target.joint, file_);
        }
        if (contents_.clips)
            file_.clips = readGltfClips(model_, targets_);
        for (const std::string& extension : model_.extensionsUsed) {
            if (!isSupportedGltfExtension(extension))
                file_.omissions.insert(fmt::format("its extension {} is left out", extension));
        }
        if (model_.scenes.size() > 1)
            file_.omissions.insert(
                fmt::format("only the default one of its {} scenes is read", model_.scenes.size()));
        return std::move(file_);
    }

private:
    void readNodes() {
        std::vector<std::pair<int, std::optional<std::size_t>>> pending;
        for (const int root :
             gltfEntry(model_.scenes, std::max(model_.defaultScene, 0), "scene").nodes)
            pending.emplace_back(root, std::nullopt);
        for (std::size_t i = 0; i < pending.size(); ++i) {
            const auto [index, parent] = pending[i];
            const tinygltf::Node& node = gltfEntry(model_.nodes, index, "node");
            if (!targets_.emplace(index, GltfNodeTarget{i}).second)
                failGltf(fmt::format("its nodes do not form a tree: node {} comes twice", index));
            file_.addNode({node.name.empty() ? fmt::format("node{}", index) : node.name, parent,
                           nodeRestPose(node)});
            for (const int child : node.children)
                pending.emplace_back(child, i);
        }
        if (pending.empty())
            failGltf("its scene has no nodes");
    }

    void readMesh(const tinygltf::Node& node, GltfNodeTarget& target) {
        const tinygltf::Mesh& mesh = gltfEntry(model_.meshes, node.mesh, "mesh");
        target.morphs = {file_.morphs.size(),
                         mesh.primitives.empty() ? 0 : mesh.primitives[0].targets.size()};
        const std::vector<double>& weights = node.weights.empty() ? mesh.weights : node.weights;
        const tinygltf::Value names =
            mesh.extras.Has("targetNames") ? mesh.extras.Get("targetNames") : tinygltf::Value();
        for (std::size_t i = 0; i < target.morphs.second; ++i) {
            const bool isNamed = i < names.ArrayLen() && names.Get(static_cast<int>(i)).IsString();
            file_.morphs.push_back(
                {isNamed ? names.Get(static_cast<int>(i)).Get<std::string>()
                         : fmt::format("{} {}", file_.nodes.joints[target.joint].name, i + 1),
                 i < weights.size() ? weights[i] : 0});
        }

        // A rigid mesh is read once, however many nodes have it.
        const bool isRigid = node.skin < 0 && target.morphs.second == 0;
        const std::vector<glm::dmat4> instances = readInstanceTransforms(model_, node);
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            std::shared_ptr<const rigs::SkinnedMesh>& part =
                parts_[{&primitive, isRigid ? nullptr : &node}];
            if (!part)
                part = std::make_shared<const rigs::SkinnedMesh>(readPart(primitive, node, target));
            if (instanceCount_ += instances.size(); instanceCount_ > maxMeshTriangles)
                failGltf(fmt::format("it has more than {} triangles", maxMeshTriangles));
            file_.parts.push_back({target.joint, part, instances});
        }
    }

    rigs::SkinnedMesh readPart(const tinygltf::Primitive& primitive, const tinygltf::Node& node,
                               const GltfNodeTarget& target) {
        rigs::SkinnedMesh part;
        part.mesh = readPrimitive(model_, primitive);
        const std::size_t count = part.mesh.vertices.size();
        if (vertexCount_ += count * (1 + target.morphs.second); vertexCount_ > 3 * maxMeshTriangles)
            failGltf(fmt::format("it has more than {} vertices, counting those of its morphs",
                                 maxMeshVertices));
        if (primitive.mode < TINYGLTF_MODE_TRIANGLES)
            file_.omissions.insert("its points and lines are not drawn");
        if (primitive.attributes.contains("JOINTS_1"))
            file_.omissions.insert("only the first four joints of each vertex are used");
        readVertexAttributes(primitive, node.mesh, part.mesh);

        if (node.skin >= 0 && primitive.attributes.contains("JOINTS_0")) {
            part.bones = readBones(node.skin);
            part.influences.resize(count);
            readInfluences(primitive, node.mesh, part);
        }
        for (std::size_t i = 0; i < std::min(target.morphs.second, primitive.targets.size()); ++i)
            part.shapeKeys.push_back(
                {target.morphs.first + i, readMorphDeltas(primitive.targets[i], count)});
        if (contents_.materials) {
            part.material = materials_.read(primitive.material);
            for (const materials::TextureMap& map : part.material->maps) {
                if (map.image && (map.uvSet == 0 ? part.mesh.uvs : part.mesh.secondUvs).empty())
                    file_.warning = fmt::format("has a texture but no TEXCOORD_{} in mesh {}, so "
                                                "that is drawn in one colour",
                                                map.uvSet, node.mesh);
            }
            file_.hasMaterials =
                file_.hasMaterials || primitive.material >= 0 || !part.mesh.colors.empty();
        }
        return part;
    }

    void readVertexAttributes(const tinygltf::Primitive& primitive, int index,
                              geometry::Mesh& mesh) {
        const auto read = [&](const char* name) {
            std::vector<glm::vec4> values = readAttribute(model_, primitive.attributes, name);
            if (!values.empty() && values.size() != mesh.vertices.size()) {
                file_.warning = fmt::format(
                    "has the wrong number of {} values in mesh {}; they are ignored", name, index);
                values.clear();
            }
            return values;
        };
        for (const glm::vec4& uv : read("TEXCOORD_0"))
            mesh.uvs.emplace_back(uv);
        mesh.colors = read("COLOR_0");
        for (glm::vec4& color : mesh.colors) {
            const bool hasAlpha =
                model_.accessors[primitive.attributes.at("COLOR_0")].type == TINYGLTF_TYPE_VEC4;
            color = glm::clamp(glm::vec4(glm::vec3(color), hasAlpha ? color.a : 1), 0.0F, 1.0F);
        }
        if (!contents_.materials)
            return;

        for (const glm::vec4& uv : read("TEXCOORD_1"))
            mesh.secondUvs.emplace_back(uv);
        if (primitive.material >= 0 &&
            materials_.read(primitive.material)->map(materials::MapSlot::Normal).image) {
            const Result<std::vector<glm::vec4>> tangents =
                catchReadErrors([&] { return read("TANGENT"); });
            if (tangents)
                mesh.tangents = *tangents;
            else
                file_.warning = fmt::format("has tangents in mesh {} that are ignored: {}", index,
                                            tangents.error().message);
        }
        for (std::size_t i = 0; i < mesh.tangents.size(); ++i) {
            const glm::dvec3 direction = geometry::normalizeOr(mesh.tangents[i], glm::dvec3(0));
            const bool isDegenerate =
                !(glm::length(glm::cross(direction, glm::dvec3(mesh.vertices[i].normal))) > 1e-3) ||
                mesh.tangents[i].w == 0;
            mesh.tangents[i] =
                isDegenerate ? glm::vec4(0) : glm::vec4(direction, glm::sign(mesh.tangents[i].w));
            if (isDegenerate)
                file_.warning = fmt::format(
                    "has a degenerate tangent in mesh {}; its UVs give the direction there", index);
        }
    }

    std::vector<rigs::SkinnedMesh::Bone> readBones(int index) const {
        const tinygltf::Skin& skin = gltfEntry(model_.skins, index, "skin");
        const auto columns = skin.inverseBindMatrices < 0
                                 ? std::vector<glm::vec4>()
                                 : readAccessor(model_, skin.inverseBindMatrices);
        if (skin.joints.empty() || (!columns.empty() && columns.size() < 4 * skin.joints.size()))
            failGltf(fmt::format("skin {} has no joints, or too few inverse bind matrices", index));
        std::vector<rigs::SkinnedMesh::Bone> bones;
        for (const int node : skin.joints) {
            if (!targets_.contains(node))
                failGltf(
                    fmt::format("skin {} uses node {}, which is not in the scene", index, node));
            bones.push_back(
                {targets_.at(node).joint,
                 columns.empty() ? glm::mat4(1) : glm::make_mat4(&columns[4 * bones.size()].x)});
        }
        return bones;
    }

    void readInfluences(const tinygltf::Primitive& primitive, int mesh,
                        rigs::SkinnedMesh& part) const {
        const std::vector<glm::vec4> bones =
            readAttribute(model_, primitive.attributes, "JOINTS_0");
        const std::vector<glm::vec4> weights =
            readAttribute(model_, primitive.attributes, "WEIGHTS_0");
        if (bones.size() != part.influences.size() || weights.size() != bones.size())
            failGltf(fmt::format("mesh {} does not have joints and weights for each vertex", mesh));
        const glm::vec4 count(static_cast<float>(part.bones.size()));
        for (std::size_t i = 0; i < bones.size(); ++i) {
            const glm::vec4 used =
                glm::mix(glm::vec4(0), bones[i], glm::greaterThan(weights[i], glm::vec4(0)));
            if (glm::any(glm::greaterThanEqual(used, count)) ||
                glm::any(glm::lessThan(used, glm::vec4(0))))
                failGltf(fmt::format("mesh {} uses a joint that its skin does not have", mesh));
            const glm::vec4 clampedWeights = glm::max(weights[i], 0.0F);
            if (const float total = glm::dot(clampedWeights, glm::vec4(1)); total > 0)
                part.influences[i] = {used, clampedWeights / total};
        }
    }

    std::vector<geometry::Vertex> readMorphDeltas(const std::map<std::string, int>& target,
                                                  std::size_t count) const {
        std::vector<glm::vec4> positions = readAttribute(model_, target, "POSITION");
        std::vector<glm::vec4> normals = readAttribute(model_, target, "NORMAL");
        positions.resize(count, glm::vec4(0));
        normals.resize(count, glm::vec4(0));
        std::vector<geometry::Vertex> deltas(count);
        for (std::size_t i = 0; i < count; ++i)
            deltas[i] = {positions[i], normals[i]};
        return deltas;
    }

    const tinygltf::Model& model_;
    ModelContents contents_;
    ModelFile file_;
    GltfMaterialReader materials_{model_, file_};
    std::map<int, GltfNodeTarget> targets_; ///< By node.
    std::map<std::pair<const tinygltf::Primitive*, const tinygltf::Node*>,
             std::shared_ptr<const rigs::SkinnedMesh>>
        parts_;
    std::size_t vertexCount_ = 0;
    std::size_t instanceCount_ = 0;
};

} // namespace

ModelFile readGltf(std::string_view bytes, const std::string& folder, ModelContents contents,
                   std::vector<std::string>& externalFiles) {
    return GltfSceneReader(
               loadGltf(bytes, folder,
                        contents.materials ? GltfImageMode::Keep : GltfImageMode::Discard,
                        &externalFiles),
               contents)
        .read();
}

} // namespace ember::io
