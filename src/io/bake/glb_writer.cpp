#include "io/bake/glb_writer.h"

#include "io/models/gltf_units.h"

#include <fmt/format.h>
#include <tiny_gltf.h>

#include <algorithm>

namespace ember::io {
namespace {

template <class Vector>
std::vector<double> toDoubleVector(const Vector& vector) {
    std::vector<double> numbers(Vector::length());
    for (int i = 0; i < Vector::length(); ++i)
        numbers[i] = vector[i];
    return numbers;
}

/// Differences as small as rounding errors do not make a channel worth writing.
template <class Vector>
bool isConstantChannel(const std::vector<Vector>& values) {
    return std::all_of(values.begin(), values.end(), [&](const Vector& value) {
        return glm::distance(value, values.front()) < 1e-6F;
    });
}

bool isFinite(const NodeSample& sample) {
    return std::isfinite(glm::length(sample.position) + glm::length(sample.scale) +
                         glm::length(sample.orientation));
}

/// Repeats the last sample before each gap in the next frame, so that the node does not start to
/// move before it is hidden.
std::vector<NodeSample> holdSamplesBeforeGaps(const std::vector<NodeSample>& samples) {
    std::vector<NodeSample> held;
    for (const NodeSample& sample : samples) {
        if (!held.empty() && held.back().frame + 1 < sample.frame) {
            held.push_back(held.back());
            ++held.back().frame;
        }
        held.push_back(sample);
    }
    return held;
}

} // namespace

glm::vec4 baseColorOf(const glm::vec4& light) {
    const float peak = std::max({light.r, light.g, light.b, light.a, 1e-6F});
    return {glm::vec3(light) / peak, std::min(peak, 1.0F)};
}

void checkGlbSize(std::size_t dataBytes) {
    // A GLB's header counts in 32 bits, and its JSON needs room too.
    constexpr std::size_t maxMebibytes = 3500;
    if (dataBytes > maxMebibytes << 20U)
        throw std::length_error(fmt::format("would be larger than the {} MiB that a GLB can hold; "
                                            "export fewer frames or objects, or JSON",
                                            maxMebibytes));
}

GlbWriter::GlbWriter(std::vector<float> times)
    : times_(std::move(times)), model_(std::make_unique<tinygltf::Model>()) {
    model_->asset.generator = "Emberline";
    model_->scenes.emplace_back().name = "Scene";
    model_->defaultScene = 0;
    model_->buffers.emplace_back();
    model_->animations.emplace_back().name = "Animation";
}

GlbWriter::~GlbWriter() = default;

int GlbWriter::addNode(const std::string& name, int parent, std::vector<NodeSample> samples) {
    const auto index = static_cast<int>(model_->nodes.size());
    (parent == noParent ? model_->scenes[0].nodes : model_->nodes[parent].children)
        .push_back(index);

    std::vector<std::size_t> frames;
    std::vector<glm::vec3> positions;
    std::vector<glm::vec4> rotations;
    for (NodeSample& sample : samples) {
        // JSON has no infinity.
        if (!isFinite(sample))
            sample = {.frame = sample.frame, .scale = glm::vec3(0)};
    }
    for (const NodeSample& sample : holdSamplesBeforeGaps(samples)) {
        const glm::vec4 rotation = geometry::toComponents(glm::normalize(sample.orientation));
        frames.push_back(sample.frame);
        positions.push_back(sample.position);
        rotations.push_back(
            !rotations.empty() && glm::dot(rotation, rotations.back()) < 0 ? -rotation : rotation);
    }

    tinygltf::Node& node = model_->nodes.emplace_back();
    node.name = name;
    node.translation = toDoubleVector(positions.front());
    node.rotation = toDoubleVector(rotations.front());
    node.scale = toDoubleVector(frames.front() == 0 ? samples.front().scale : glm::vec3(0));
    addChannel(index, "translation", frames, positions, false);
    addChannel(index, "rotation", frames, rotations, false);
    animateScale(index, samples);
    return index;
}

int GlbWriter::addStaticNode(const std::string& name) {
    std::vector<NodeSample> samples(times_.size());
    for (std::size_t i = 0; i < samples.size(); ++i)
        samples[i].frame = i;
    return addNode(name, noParent, std::move(samples));
}

void GlbWriter::setId(int node, const model::ObjectId& id) {
    model_->nodes[node].extras =
        tinygltf::Value(tinygltf::Value::Object{{"id", tinygltf::Value(id)}});
}

const std::map<std::string, int>& GlbWriter::addGeometry(const geometry::MeshPtr& mesh) {
    const auto [entry, isNew] = geometries_.try_emplace(mesh);
    std::map<std::string, int>& accessors = entry->second;
    if (!isNew)
        return accessors;

    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    for (const geometry::Vertex& vertex : mesh->vertices) {
        positions.push_back(vertex.position);
        normals.emplace_back(geometry::normalizeOr(vertex.normal, {0, 1, 0}));
    }
    std::vector<glm::vec4> tangents = mesh->tangents;
    for (glm::vec4& tangent : tangents)
        tangent = {geometry::normalizeOr(tangent, glm::dvec3(0)), tangent.w};
    if (std::ranges::any_of(
            tangents, [](const glm::vec4& tangent) { return glm::dot(tangent, tangent) < 1.5F; }))
        tangents.clear();

    const auto add = [&](const char* name, const auto& values, int type) {
        if (!values.empty())
            accessors[name] =
                addAccessor(values.data(), values.size(), type, TINYGLTF_COMPONENT_TYPE_FLOAT,
                            TINYGLTF_TARGET_ARRAY_BUFFER);
    };
    accessors["POSITION"] = addPositions(positions);
    add("NORMAL", normals, TINYGLTF_TYPE_VEC3);
    accessors[""] =
        addAccessor(mesh->indices.data(), mesh->indices.size(), TINYGLTF_TYPE_SCALAR,
                    TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT, TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER);
    add("TANGENT", tangents, TINYGLTF_TYPE_VEC4);
    add("TEXCOORD_0", mesh->uvs.empty() ? mesh->secondUvs : mesh->uvs, TINYGLTF_TYPE_VEC2);
    add("TEXCOORD_1", mesh->secondUvs, TINYGLTF_TYPE_VEC2);
    add("COLOR_0", mesh->colors, TINYGLTF_TYPE_VEC4);
    return accessors;
}

void GlbWriter::attachSurfaces(int node, std::span<const sim::Surface> surfaces) {
    std::vector<std::pair<geometry::MeshPtr, int>> key;
    tinygltf::Mesh mesh;
    for (const sim::Surface& surface : surfaces) {
        if (surface.mesh->indices.empty())
            continue;
        materials::PbrParameters parameters;
        if (surface.material)
            parameters = *surface.material;
        for (materials::TextureMap& map : parameters.maps) {
            if ((map.uvSet == 0 ? surface.mesh->uvs : surface.mesh->secondUvs).empty())
                map = {};
        }
        tinygltf::Primitive& primitive = mesh.primitives.emplace_back();
        primitive.attributes = addGeometry(surface.mesh);
        primitive.indices = primitive.attributes.extract("").mapped();
        if (!parameters.usesVertexColors)
            primitive.attributes.erase("COLOR_0");
        primitive.mode = TINYGLTF_MODE_TRIANGLES;
        primitive.material = addMaterial(baseColorOf(surface.color), surface.lit, parameters);
        key.emplace_back(surface.mesh, primitive.material);
    }
    if (key.empty())
        return;
    const auto [entry, isNew] = meshes_.try_emplace(key, static_cast<int>(model_->meshes.size()));
    if (isNew)
        model_->meshes.push_back(std::move(mesh));
    model_->nodes[node].mesh = entry->second;
}

void GlbWriter::attachPoints(int node, const PointCloud& cloud) {
    if (!pointMaterial_) {
        pointMaterial_ =
            addMaterial(glm::vec4(1), false, {.alphaMode = materials::AlphaMode::Blend});
    }
    const int colors =
        addAccessor(cloud.colors.data(), cloud.colors.size(), TINYGLTF_TYPE_VEC4,
                    TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE, TINYGLTF_TARGET_ARRAY_BUFFER);
    model_->accessors[colors].normalized = true;

    model_->nodes[node].mesh = static_cast<int>(model_->meshes.size());
    tinygltf::Primitive& primitive = model_->meshes.emplace_back().primitives.emplace_back();
    primitive.attributes = {
        {"POSITION", addPositions(cloud.positions)},
        {"COLOR_0", colors},
        {"_SIZE", addAccessor(cloud.sizes.data(), cloud.sizes.size(), TINYGLTF_TYPE_SCALAR,
                              TINYGLTF_COMPONENT_TYPE_FLOAT, TINYGLTF_TARGET_ARRAY_BUFFER)}};
    primitive.mode = TINYGLTF_MODE_POINTS;
    primitive.material = *pointMaterial_;
}

void GlbWriter::attachCamera(int node, const sim::Lens& lens, double aspect) {
    model_->nodes[node].camera = static_cast<int>(model_->cameras.size());
    tinygltf::Camera& camera = model_->cameras.emplace_back();
    camera.type = lens.orthographic ? "orthographic" : "perspective";
    camera.perspective.aspectRatio = aspect;
    camera.perspective.yfov = glm::radians(lens.fov);
    camera.orthographic.xmag = aspect * lens.height / 2;
    camera.orthographic.ymag = lens.height / 2;
    camera.perspective.znear = camera.orthographic.znear = lens.nearClip;
    camera.perspective.zfar = camera.orthographic.zfar = lens.farClip;
}

void GlbWriter::attachLight(int node, const sim::Light& light) {
    const tinygltf::Value index(static_cast<int>(model_->lights.size()));
    model_->nodes[node].extensions["KHR_lights_punctual"] =
        tinygltf::Value(tinygltf::Value::Object{{"light", index}});

    // A white matte surface under π W/m² has a radiance of 1, as it has here under a light of 1.
    const float peak = std::max({light.color.r, light.color.g, light.color.b, 1e-6F});
    tinygltf::Light& gltfLight = model_->lights.emplace_back();
    gltfLight.type = light.directional ? "directional" : light.cone ? "spot" : "point";
    if (light.cone) {
        gltfLight.spot.outerConeAngle = glm::radians(light.cone->outer);
        gltfLight.spot.innerConeAngle =
            glm::radians(std::min(light.cone->inner, 0.999F * light.cone->outer));
    }
    useExtension("KHR_lights_punctual");
    gltfLight.color = toDoubleVector(light.color / peak);
    gltfLight.intensity = glm::pi<double>() * peak * lumensPerWatt;
}

void GlbWriter::write(std::ostream& out) {
    // Nothing in glTF may be empty.
    if (model_->nodes.empty())
        addStaticNode("empty");
    if (model_->animations[0].channels.empty())
        model_->animations.clear();
    if (model_->buffers[0].data.empty())
        model_->buffers.clear();
    tinygltf::TinyGLTF().WriteGltfSceneToStream(model_.get(), out, false, true);
}

int GlbWriter::addBufferView(const void* data, std::size_t bytes, int target) {
    std::vector<unsigned char>& buffer = model_->buffers[0].data;
    checkGlbSize(buffer.size() + bytes);
    tinygltf::BufferView& view = model_->bufferViews.emplace_back();
    view.buffer = 0;
    view.byteOffset = buffer.size();
    view.byteLength = bytes;
    view.target = target;
    const auto* first = static_cast<const unsigned char*>(data);
    buffer.insert(buffer.end(), first, first + bytes);

    // The next buffer view must be aligned to four bytes.
    buffer.resize((buffer.size() + 3) / 4 * 4);
    return static_cast<int>(model_->bufferViews.size()) - 1;
}

int GlbWriter::addAccessor(const void* data, std::size_t count, int type, int componentType,
                           int target) {
    tinygltf::Accessor& accessor = model_->accessors.emplace_back();
    accessor.bufferView = addBufferView(data,
                                        count * tinygltf::GetNumComponentsInType(type) *
                                            tinygltf::GetComponentSizeInBytes(componentType),
                                        target);
    accessor.count = count;
    accessor.type = type;
    accessor.componentType = componentType;
    return static_cast<int>(model_->accessors.size()) - 1;
}

int GlbWriter::addPositions(const std::vector<glm::vec3>& positions) {
    geometry::Bounds bounds;
    for (const glm::vec3& position : positions)
        bounds.add(position);
    const int index = addAccessor(positions.data(), positions.size(), TINYGLTF_TYPE_VEC3,
                                  TINYGLTF_COMPONENT_TYPE_FLOAT, TINYGLTF_TARGET_ARRAY_BUFFER);
    model_->accessors[index].minValues = toDoubleVector(bounds.min);
    model_->accessors[index].maxValues = toDoubleVector(bounds.max);
    return index;
}

template <class Value>
void GlbWriter::addChannel(int node, const char* path, const std::vector<std::size_t>& frames,
                           const std::vector<Value>& values, bool isStepped) {
    const int type = Value::length() == 3 ? TINYGLTF_TYPE_VEC3 : TINYGLTF_TYPE_VEC4;
    if (!isConstantChannel(values))
        addSampler(
            node, path, frames,
            addAccessor(values.data(), values.size(), type, TINYGLTF_COMPONENT_TYPE_FLOAT, 0),
            isStepped);
}

void GlbWriter::addSampler(int node, const char* path, const std::vector<std::size_t>& frames,
                           int values, bool isStepped) {

    const auto [input, isNew] = timeAccessors_.try_emplace(frames);
    if (isNew) {
        std::vector<float> seconds(frames.size());
        std::transform(frames.begin(), frames.end(), seconds.begin(),
                       [this](std::size_t frame) { return times_[frame]; });
        input->second = addAccessor(seconds.data(), seconds.size(), TINYGLTF_TYPE_SCALAR,
                                    TINYGLTF_COMPONENT_TYPE_FLOAT, 0);
        model_->accessors.back().minValues.push_back(seconds.front());
        model_->accessors.back().maxValues.push_back(seconds.back());
    }

    tinygltf::Animation& animation = model_->animations[0];
    tinygltf::AnimationSampler& sampler = animation.samplers.emplace_back();
    sampler.input = input->second;
    sampler.output = values;
    sampler.interpolation = isStepped ? "STEP" : "LINEAR";
    tinygltf::AnimationChannel& channel = animation.channels.emplace_back();
    channel.sampler = static_cast<int>(animation.samplers.size()) - 1;
    channel.target_node = node;
    channel.target_path = path;
}

void GlbWriter::animateScale(int node, const std::vector<NodeSample>& samples) {
    std::vector<std::size_t> frames;
    std::vector<glm::vec3> scales;
    std::size_t next = 0;
    const auto hideUntil = [&](std::size_t frame) {
        if (next < frame) {
            frames.push_back(next);
            scales.emplace_back(0);
        }
    };
    for (const NodeSample& sample : samples) {
        hideUntil(sample.frame);
        frames.push_back(sample.frame);
        scales.push_back(sample.scale);
        next = sample.frame + 1;
    }
    hideUntil(times_.size());
    addChannel(node, "scale", frames, scales, samples.size() < times_.size());
}

} // namespace ember::io
