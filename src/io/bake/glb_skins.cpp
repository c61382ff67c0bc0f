#include "io/bake/glb_writer.h"

#include "io/assets/image_file.h"

#include <tiny_gltf.h>

#include <algorithm>
#include <numeric>

namespace ember::io {

void GlbWriter::addSkeleton(const std::string& name, SkeletonRecording recording) {
    const rigs::Rig& rig = *recording.rig;
    const int root = addNode(name, noParent, std::move(recording.rootSamples));
    std::vector<int> joints;
    for (std::size_t i = 0; i < rig.skeleton.joints.size(); ++i) {
        const rigs::Joint& joint = rig.skeleton.joints[i];
        joints.push_back(addNode(joint.name, joint.parent ? joints[*joint.parent] : root,
                                 std::move(recording.joints[i])));
    }

    for (const rigs::SkinnedMesh& part : rig.parts) {
        if (part.mesh.indices.empty())
            continue;
        const int node = addStaticNode(name + " skin");
        const auto [known, isNew] = skinnedMeshes_.try_emplace(
            {&part, {recording.tint.r, recording.tint.g, recording.tint.b, recording.tint.a}});
        if (isNew)
            known->second = addSkinnedMesh(node, rig, part, recording.tint);
        model_->nodes[node].mesh = known->second.first;
        model_->nodes[node].skin = static_cast<int>(model_->skins.size());
        tinygltf::Skin& skin = model_->skins.emplace_back();
        skin.inverseBindMatrices = known->second.second;
        for (const rigs::SkinnedMesh::Bone& bone : part.bones)
            skin.joints.push_back(joints[bone.joint]);
        animateMorphs(node, part, recording.morphs);
    }
}

std::pair<int, int> GlbWriter::addSkinnedMesh(int node, const rigs::Rig& rig,
                                              const rigs::SkinnedMesh& part,
                                              const glm::vec4& tint) {
    const glm::vec4 color = part.color * tint;
    attachSurface(node, {std::make_shared<const geometry::Mesh>(part.mesh), glm::dmat4(1),
                         glm::vec4(glm::vec3(color), 1) * color.a});
    const int index = model_->nodes[node].mesh;
    if (part.texture)
        addTexture(index, part);

    std::vector<glm::u16vec4> bones;
    std::vector<glm::vec4> weights;
    for (const rigs::SkinnedMesh::Influence& influence : part.influences) {
        bones.push_back(glm::mix(glm::u16vec4(0), influence.bones,
                                 glm::greaterThan(influence.weights, glm::vec4(0))));
        weights.push_back(influence.weights);
    }
    tinygltf::Mesh& mesh = model_->meshes[index];
    tinygltf::Primitive& primitive = mesh.primitives.front();
    primitive.attributes["JOINTS_0"] =
        addAccessor(bones.data(), bones.size(), TINYGLTF_TYPE_VEC4,
                    TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, TINYGLTF_TARGET_ARRAY_BUFFER);
    primitive.attributes["WEIGHTS_0"] =
        addAccessor(weights.data(), weights.size(), TINYGLTF_TYPE_VEC4,
                    TINYGLTF_COMPONENT_TYPE_FLOAT, TINYGLTF_TARGET_ARRAY_BUFFER);

    tinygltf::Value::Array names;
    for (const rigs::SkinnedMesh::ShapeKey& key : part.shapeKeys) {
        std::vector<glm::vec3> deltas(key.deltas.size());
        std::transform(key.deltas.begin(), key.deltas.end(), deltas.begin(),
                       [](const geometry::Vertex& delta) { return delta.position; });
        primitive.targets.push_back({{"POSITION", addPositions(deltas)}});
        names.emplace_back(rig.morphs[key.morph].name);
    }
    if (!names.empty())
        mesh.extras =
            tinygltf::Value(tinygltf::Value::Object{{"targetNames", tinygltf::Value(names)}});

    std::vector<glm::mat4> inverseBinds(part.bones.size());
    std::transform(part.bones.begin(), part.bones.end(), inverseBinds.begin(),
                   [](const rigs::SkinnedMesh::Bone& bone) { return glm::mat4(bone.inverseBind); });
    return {index, addAccessor(inverseBinds.data(), inverseBinds.size(), TINYGLTF_TYPE_MAT4,
                               TINYGLTF_COMPONENT_TYPE_FLOAT, 0)};
}

void GlbWriter::addTexture(int mesh, const rigs::SkinnedMesh& part) {
    const auto [known, isNew] =
        textures_.try_emplace(part.texture, static_cast<int>(model_->textures.size()));
    if (isNew) {
        const Result<std::string> png = encodePng(*part.texture);
        if (!png) // Encoding fails only when memory runs out.
            throw std::bad_alloc();
        model_->textures.emplace_back().source = known->second;
        tinygltf::Image& image = model_->images.emplace_back();
        image.mimeType = "image/png";
        image.bufferView = addBufferView(png->data(), png->size(), 0);
    }

    tinygltf::Primitive& primitive = model_->meshes[mesh].primitives.front();
    primitive.attributes["TEXCOORD_0"] =
        addAccessor(part.mesh.uvs.data(), part.mesh.uvs.size(), TINYGLTF_TYPE_VEC2,
                    TINYGLTF_COMPONENT_TYPE_FLOAT, TINYGLTF_TARGET_ARRAY_BUFFER);
    model_->materials[primitive.material].pbrMetallicRoughness.baseColorTexture.index =
        known->second;
}

void GlbWriter::animateMorphs(int node, const rigs::SkinnedMesh& part,
                              const std::vector<std::vector<double>>& morphs) {
    std::vector<float> weights;
    for (const std::vector<double>& frame : morphs) {
        for (const rigs::SkinnedMesh::ShapeKey& key : part.shapeKeys)
            weights.push_back(static_cast<float>(frame[key.morph]));
    }
    const auto second = weights.begin() + std::ssize(part.shapeKeys);
    model_->nodes[node].weights.assign(weights.begin(), second);
    if (std::equal(second, weights.end(), weights.begin()))
        return;
    std::vector<std::size_t> frames(morphs.size());
    std::iota(frames.begin(), frames.end(), 0);
    addSampler(node, "weights", frames,
               addAccessor(weights.data(), weights.size(), TINYGLTF_TYPE_SCALAR,
                           TINYGLTF_COMPONENT_TYPE_FLOAT, 0),
               false);
}

} // namespace ember::io
