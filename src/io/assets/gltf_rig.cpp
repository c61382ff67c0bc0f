#include "io/assets/motion_files.h"

#include "io/assets/gltf_textures.h"
#include "io/assets/mesh_file.h"
#include "io/json/json_node.h"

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

class GltfRigReader {
public:
    explicit GltfRigReader(const tinygltf::Model& model) : model_(model) {}

    rigs::Rig readGeometry() {
        readJointsAndMeshes();
        return std::move(rig_);
    }

    model::Asset read() {
        appliesMaterials_ = true;
        readJointsAndMeshes();
        if (rig_.parts.empty())
            rig_.parts.push_back(rigs::buildBoneMesh(rig_.skeleton));
        for (const tinygltf::Animation& animation : model_.animations)
            readClip(animation);
        const std::string& readError = materials_.readError();
        return {.rig = std::make_shared<const rigs::Rig>(std::move(rig_)),
                .warning =
                    readError.empty() ? "" : readError + "; its skin is drawn without that texture",
                .readError = readError};
    }

private:
    void readJointsAndMeshes() {
        readJoints();
        for (const auto& [node, joint] : joints_) {
            if (model_.nodes[node].mesh >= 0)
                readMesh(node, joint);
        }
    }

    void readJoints() {
        std::vector<std::pair<int, std::optional<std::size_t>>> pending;
        for (const int root :
             gltfEntry(model_.scenes, std::max(model_.defaultScene, 0), "scene").nodes)
            pending.emplace_back(root, std::nullopt);
        for (std::size_t i = 0; i < pending.size(); ++i) {
            const auto [index, parent] = pending[i];
            const tinygltf::Node& node = gltfEntry(model_.nodes, index, "node");
            if (!joints_.emplace(index, i).second)
                failGltf(fmt::format("its nodes do not form a tree: node {} comes twice", index));
            if (i == rigs::maxJoints)
                failGltf(fmt::format("it has more than {} nodes", rigs::maxJoints));
            rig_.skeleton.add({node.name.empty() ? fmt::format("node{}", index) : node.name, parent,
                               nodeRestPose(node)});
            for (const int child : node.children)
                pending.emplace_back(child, i);
        }
        if (pending.empty())
            failGltf("its scene has no nodes");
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
            if (!joints_.contains(node))
                failGltf(
                    fmt::format("skin {} uses node {}, which is not in the scene", index, node));
            bones.push_back({joints_.at(node), columns.empty()
                                                   ? glm::mat4(1)
                                                   : glm::make_mat4(&columns[4 * bones.size()].x)});
        }
        return bones;
    }

    /// A mesh with no skin is bound rigidly to its node's joint.
    void readMesh(int index, std::size_t joint) {
        const tinygltf::Node& node = model_.nodes[index];
        const tinygltf::Mesh& mesh = gltfEntry(model_.meshes, node.mesh, "mesh");
        const std::size_t firstMorph = rig_.morphs.size();
        const std::size_t morphs = mesh.primitives.empty() ? 0 : mesh.primitives[0].targets.size();
        const std::vector<double>& weights = node.weights.empty() ? mesh.weights : node.weights;
        const tinygltf::Value names =
            mesh.extras.Has("targetNames") ? mesh.extras.Get("targetNames") : tinygltf::Value();
        for (std::size_t i = 0; i < morphs; ++i) {
            const bool isNamed = i < names.ArrayLen() && names.Get(static_cast<int>(i)).IsString();
            rig_.morphs.push_back(
                {isNamed ? names.Get(static_cast<int>(i)).Get<std::string>()
                         : fmt::format("{} {}", rig_.skeleton.joints[joint].name, i + 1),
                 i < weights.size() ? weights[i] : 0});
        }
        morphRanges_[index] = {firstMorph, morphs};

        const std::vector<glm::dmat4> instances = readInstanceTransforms(model_, node);
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            rigs::SkinnedMesh part;
            part.mesh = readPrimitive(model_, primitive);
            countVertices(part.mesh.vertices.size() * (1 + morphs) * instances.size());
            if (!primitive.attributes.contains("NORMAL"))
                rigs::smoothNormals(part.mesh);
            const bool isSkinned = node.skin >= 0 && primitive.attributes.contains("JOINTS_0");
            part.bones = isSkinned ? readBones(node.skin)
                                   : std::vector<rigs::SkinnedMesh::Bone>{{joint, glm::dmat4(1)}};
            part.influences.resize(part.mesh.vertices.size());
            if (isSkinned)
                readInfluences(primitive, node.mesh, part);
            for (std::size_t i = 0; i < std::min(morphs, primitive.targets.size()); ++i)
                part.shapeKeys.push_back(
                    {firstMorph + i,
                     readMorphDeltas(primitive.targets[i], part.mesh.vertices.size())});
            if (appliesMaterials_)
                materials_.applyMaterial(primitive, part);
            for (std::size_t i = 0; i < instances.size() && !part.mesh.indices.empty(); ++i) {
                for (rigs::SkinnedMesh::Bone& bone : rig_.parts.emplace_back(part).bones)
                    bone.inverseBind *= instances[i];
            }
        }
    }

    void countVertices(std::size_t more) {
        vertexCount_ += more;
        if (vertexCount_ > 4 * maxMeshVertices)
            failGltf(fmt::format("it has more than {} vertices, counting those of its morphs",
                                 4 * maxMeshVertices));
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

    void readClip(const tinygltf::Animation& animation) {
        const std::size_t index = rig_.clips.size();
        const auto hasSameName = [&](const rigs::Clip& other) {
            return other.name == animation.name;
        };
        rigs::Clip clip{
            animation.name.empty() || std::any_of(rig_.clips.begin(), rig_.clips.end(), hasSameName)
                ? fmt::format("{}{}", animation.name.empty() ? "clip" : animation.name + '.',
                              index + 1)
                : animation.name};
        for (const tinygltf::AnimationChannel& channel : animation.channels) {
            if (joints_.contains(channel.target_node))
                readChannel(channel, gltfEntry(animation.samplers, channel.sampler, "sampler"),
                            clip);
        }
        rig_.clips.push_back(std::move(clip));
    }

    void readChannel(const tinygltf::AnimationChannel& source,
                     const tinygltf::AnimationSampler& sampler, rigs::Clip& clip) {
        using enum rigs::ClipChannel::TargetPath;
        static const std::map<std::string, rigs::ClipChannel::TargetPath> paths{
            {"translation", Translation},
            {"rotation", Rotation},
            {"scale", Scale},
            {"weights", Morph}};
        const auto path = paths.find(source.target_path);
        if (path == paths.end())
            return;

        rigs::ClipChannel channel{path->second, joints_.at(source.target_node),
                                  readKeyTimes(sampler.input)};
        channel.interpolation =
            sampler.interpolation == "STEP"          ? rigs::ClipChannel::InterpolationMode::Step
            : sampler.interpolation == "CUBICSPLINE" ? rigs::ClipChannel::InterpolationMode::Cubic
                                                     : rigs::ClipChannel::InterpolationMode::Linear;
        const auto [first, count] = channel.path == Morph
                                        ? morphRanges_[source.target_node]
                                        : std::pair(channel.index, std::size_t{1});
        const std::vector<glm::vec4> values = readAccessor(model_, sampler.output);
        const std::size_t keys =
            channel.times->size() *
            (channel.interpolation == rigs::ClipChannel::InterpolationMode::Cubic ? 3 : 1);
        if (values.size() != keys * count)
            failGltf(
                fmt::format("animation {} has {} values in accessor {}, where its times need {}",
                            rig_.clips.size(), values.size(), sampler.output, keys * count));
        if (sampleCount_ += values.size(); sampleCount_ > maxMotionSamples)
            failGltf(fmt::format("it has more than {} keys", maxMotionSamples));

        clip.duration = std::max(clip.duration, channel.times->back());
        for (std::size_t i = 0; i < count; ++i) {
            rigs::ClipChannel& added = clip.channels.emplace_back(channel);
            added.index = first + i;
            for (std::size_t key = 0; key < keys; ++key)
                added.values.push_back(values[key * count + i]);
        }
    }

    std::shared_ptr<const std::vector<double>> readKeyTimes(int accessor) {
        auto& cached = times_[accessor];
        if (cached)
            return cached;
        std::vector<double> times;
        for (const glm::vec4& time : readAccessor(model_, accessor))
            times.push_back(time.x);
        if (times.empty() || !std::is_sorted(times.begin(), times.end()))
            failGltf(fmt::format("the times in accessor {} are missing or out of order", accessor));
        return cached = std::make_shared<const std::vector<double>>(std::move(times));
    }

    const tinygltf::Model& model_;
    bool appliesMaterials_ = false;
    GltfMaterialReader materials_{model_};
    rigs::Rig rig_;
    std::map<int, std::size_t> joints_; ///< By node.
    std::map<int, std::pair<std::size_t, std::size_t>>
        morphRanges_; ///< By node: the first morph's index, and the count.
    std::map<int, std::shared_ptr<const std::vector<double>>> times_;
    std::size_t vertexCount_ = 0;
    std::size_t sampleCount_ = 0;
};

} // namespace

rigs::Rig readRigGeometry(const tinygltf::Model& model) {
    return GltfRigReader(model).readGeometry();
}

bool isAnimatedGltf(std::string_view bytes, const std::string& folder) {
    const Result<tinygltf::Model> model = catchReadErrors([&] { return loadGltf(bytes, folder); });
    const auto morphs = [](const tinygltf::Mesh& mesh) {
        return !mesh.primitives.empty() && !mesh.primitives[0].targets.empty();
    };
    return model && (!model->skins.empty() || !model->animations.empty() ||
                     std::any_of(model->meshes.begin(), model->meshes.end(), morphs));
}

Result<model::Asset> decodeGltfRig(std::string_view bytes, const std::string& folder,
                                   std::vector<std::string>* companions) {
    return catchReadErrors([&] {
        return GltfRigReader(loadGltf(bytes, folder, GltfImageMode::Keep, companions)).read();
    });
}

} // namespace ember::io
