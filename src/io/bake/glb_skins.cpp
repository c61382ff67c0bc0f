#include "io/bake/glb_writer.h"

#include "core/hash.h"
#include "sim/surface_style.h"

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
            {&part, Hasher()
                        .value(recording.tint)
                        .value(recording.style->materialFor(nullptr).hash())
                        .result()});
        if (isNew)
            known->second = addSkinnedMesh(node, recording, &part - rig.parts.data());
        model_->nodes[node].mesh = known->second.first;
        model_->nodes[node].skin = static_cast<int>(model_->skins.size());
        tinygltf::Skin& skin = model_->skins.emplace_back();
        skin.inverseBindMatrices = known->second.second;
        for (const rigs::SkinnedMesh::Bone& bone : part.bones)
            skin.joints.push_back(joints[bone.joint]);
        animateMorphs(node, part, recording.morphs);
    }
}

std::pair<int, int> GlbWriter::addSkinnedMesh(int node, const SkeletonRecording& recording,
                                              std::size_t partIndex) {
    const rigs::Rig& rig = *recording.rig;
    const rigs::SkinnedMesh& part = rig.parts[partIndex];
    const sim::Surface surface = recording.style->styled(
        {.mesh = std::make_shared<const geometry::Mesh>(part.mesh),
         .color = glm::vec4(glm::vec3(recording.tint), 1) * recording.tint.a,
         .restMesh = rigs::restMeshesOf(recording.rig)[partIndex]},
        part.material.get());
    attachSurfaces(node, {&surface, 1});
    const int index = model_->nodes[node].mesh;

    // Projecting UVs gives each index a vertex of its own.
    std::vector<std::uint32_t> sourceVertices(part.mesh.vertices.size());
    std::iota(sourceVertices.begin(), sourceVertices.end(), 0U);
    if (recording.style->projectionFor(part.mesh))
        sourceVertices = part.mesh.indices;

    std::vector<glm::u16vec4> bones;
    std::vector<glm::vec4> weights;
    for (const std::uint32_t vertex : sourceVertices) {
        const rigs::SkinnedMesh::Influence& influence = part.influences[vertex];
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
        std::vector<glm::vec3> deltas(sourceVertices.size());
        std::ranges::transform(sourceVertices, deltas.begin(),
                               [&](std::uint32_t vertex) { return key.deltas[vertex].position; });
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
