#include "io/models/gltf_model.h"

#include "algo/geometry/rotation.h"
#include "core/text.h"
#include "io/files/files.h"
#include "io/files/gltf_external_files.h"
#include "io/json/json_node.h"
#include "io/models/gltf_compression.h"
#include "io/models/model_file.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <cstring>
#include <nlohmann/json.hpp>
#include <numeric>
#include <set>

namespace ember::io {
namespace {

/// The location and format of an accessor's data, or of its sparse indices or values.
struct AccessorLayout {
    int view;
    std::size_t offset;
    std::size_t count;
    int componentType;
    std::size_t width = 1;
    bool isNormalised = false;
};

template <class Stored>
std::vector<double> readComponents(const tinygltf::Model& model, const AccessorLayout& layout) {
    const tinygltf::BufferView& view = gltfEntry(model.bufferViews, layout.view, "buffer view");
    const std::vector<unsigned char>& data = gltfEntry(model.buffers, view.buffer, "buffer").data;
    const std::size_t size = layout.width * sizeof(Stored);
    const std::size_t stride = view.byteStride > 0 ? view.byteStride : size;
    if (layout.count == 0)
        return {};
    if (std::max({view.byteOffset, layout.offset, layout.count}) > data.size() ||
        view.byteOffset + layout.offset + (layout.count - 1) * stride + size > data.size())
        failGltf(fmt::format("an accessor reaches past the end of its buffer, in buffer view {}",
                             layout.view));

    std::vector<double> numbers(layout.count * layout.width);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        Stored stored{};
        std::memcpy(&stored,
                    &data[view.byteOffset + layout.offset + i / layout.width * stride +
                          i % layout.width * sizeof stored],
                    sizeof stored);
        const auto number = static_cast<double>(stored);
        const bool scales = layout.isNormalised && std::is_integral_v<Stored>;
        numbers[i] = scales ? std::max(number / std::numeric_limits<Stored>::max(), -1.0) : number;
    }
    return numbers;
}

std::vector<double> readComponents(const tinygltf::Model& model, const AccessorLayout& layout) {
    switch (layout.componentType) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
        return readComponents<std::int8_t>(model, layout);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return readComponents<std::uint8_t>(model, layout);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
        return readComponents<std::int16_t>(model, layout);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return readComponents<std::uint16_t>(model, layout);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        return readComponents<std::uint32_t>(model, layout);
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
        return readComponents<float>(model, layout);
    default:
        failGltf(fmt::format("it has numbers of the unknown type {}", layout.componentType));
    }
}

std::size_t accessorComponentCount(const tinygltf::Accessor& accessor) {
    return std::max(tinygltf::GetNumComponentsInType(accessor.type), 1);
}

std::vector<double> readAccessorFlat(const tinygltf::Model& model, int index) {
    const tinygltf::Accessor& accessor = gltfEntry(model.accessors, index, "accessor");
    const auto& sparse = accessor.sparse;
    if (accessor.count * accessorComponentCount(accessor) > 16 * maxMeshVertices ||
        accessor.count > 16 * maxMeshVertices)
        failGltf(fmt::format("accessor {} is too long", index));

    AccessorLayout layout{accessor.bufferView,
                          accessor.byteOffset,
                          accessor.count,
                          accessor.componentType,
                          accessorComponentCount(accessor),
                          accessor.normalized};
    std::vector<double> numbers = layout.view < 0 ? std::vector<double>(layout.count * layout.width)
                                                  : readComponents(model, layout);
    if (!sparse.isSparse)
        return numbers;

    layout.view = sparse.values.bufferView;
    layout.offset = sparse.values.byteOffset;
    layout.count = sparse.count;
    const std::vector<double> values = readComponents(model, layout);
    const std::vector<double> sparseIndices = readComponents(
        model, {sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset),
                layout.count, sparse.indices.componentType});
    for (std::size_t i = 0; i < values.size(); ++i) {
        const double sparseIndex = sparseIndices[i / layout.width];
        if (!(sparseIndex >= 0 && sparseIndex < static_cast<double>(accessor.count)))
            failGltf(fmt::format("accessor {} has a sparse index past its end", index));
        numbers[static_cast<std::size_t>(sparseIndex) * layout.width + i % layout.width] =
            values[i];
    }
    return numbers;
}

std::vector<std::uint32_t> readGltfIndices(const tinygltf::Model& model,
                                           const tinygltf::Primitive& primitive,
                                           std::size_t vertices) {
    std::vector<std::uint32_t> indices(primitive.indices < 0 ? vertices : 0);
    std::iota(indices.begin(), indices.end(), 0U);
    for (const double vertexIndex : primitive.indices < 0
                                        ? std::vector<double>()
                                        : readAccessorFlat(model, primitive.indices)) {
        if (!(vertexIndex >= 0 && vertexIndex < static_cast<double>(vertices)))
            failGltf(
                fmt::format("accessor {} names a vertex that is not there", primitive.indices));
        indices.push_back(static_cast<std::uint32_t>(vertexIndex));
    }
    return indices;
}

/// Reports which chunk is truncated. tinygltf says only that a damaged file is invalid.
void checkGlbChunks(std::string_view bytes) {
    constexpr std::size_t fileHeader = 12;
    constexpr std::size_t chunkHeader = 8;
    const auto wordAt = [&](std::size_t at) {
        std::uint32_t word = 0;
        std::memcpy(&word, bytes.data() + at, sizeof word);
        return std::size_t{word};
    };
    if (bytes.size() < fileHeader)
        failGltf("it is cut short in its header");

    std::size_t at = fileHeader;
    for (int number = 1; number <= 2 && at < wordAt(8); ++number) {
        const std::string chunk =
            fmt::format("chunk {} ({}, at byte {})", number, number == 1 ? "JSON" : "BIN", at);
        if (bytes.size() - at < chunkHeader)
            failGltf(fmt::format("it is cut short before {}", chunk));
        const std::size_t left = bytes.size() - at - chunkHeader;
        if (wordAt(at) > left)
            failGltf(
                fmt::format("{} is cut short: it has {} of its {} bytes", chunk, left, wordAt(at)));
        at += chunkHeader + wordAt(at);
    }
}

/// tinygltf's image callback, which stores images without decoding them. Images in a buffer view
/// are left there, since their bounds are not yet checked. `byteBudget` points to the number of
/// bytes that may still be stored; if it is null, images are discarded.
bool storeEncodedImage(tinygltf::Image* image, int /*index*/, std::string* /*error*/,
                       std::string* /*warning*/, int /*width*/, int /*height*/,
                       const unsigned char* encoded, int count, void* byteBudget) {
    if (!byteBudget || image->bufferView >= 0)
        return true;
    std::size_t& left = *static_cast<std::size_t*>(byteBudget);
    left -= std::min(left, static_cast<std::size_t>(count));
    if (left > 0)
        image->image.assign(encoded, encoded + count);
    return left > 0;
}

/// Finds and reads a glTF file's external files for the library, which cannot ignore letter case.
struct ExternalFileResolver {
    std::string_view gltf;
    std::string folder;
    std::set<std::string> requested{};

    std::string resolve(const std::string& uri) {
        const std::string path = uri.find(' ') == std::string::npos
                                     ? absolutePath(uri, folder)
                                     : withPlusSigns(absolutePath(uri, folder));
        requested.insert(path);
        return resolvePathCase(path);
    }

    /// The library turns a `+` in a name into a space, so only the JSON can tell which was meant.
    std::string withPlusSigns(const std::string& path) const {
        const auto spaced = [](std::string text) {
            std::ranges::replace(text, '+', ' ');
            return text;
        };
        const std::vector<std::string> listed = parseGltfExternalFiles(gltf, folder);
        const auto found = std::ranges::find(listed, spaced(path), spaced);
        return found == listed.end() ? path : *found;
    }

    tinygltf::FsCallbacks callbacks() {
        return {[](const std::string& path, void* /*self*/) { return fileExists(path); },
                [](const std::string& path, void* self) {
                    return static_cast<ExternalFileResolver*>(self)->resolve(path);
                },
                [](std::vector<unsigned char>* into, std::string* error, const std::string& path,
                   void* /*self*/) {
                    const Result<std::string> bytes = readFile(path, maxAssetBytes);
                    if (bytes)
                        into->assign(bytes->begin(), bytes->end());
                    else
                        *error = bytes.error().message;
                    return static_cast<bool>(bytes);
                },
                nullptr, this};
    }
};

void rejectUnsupportedExtensions(const tinygltf::Model& model) {

    std::vector<std::string> unknown;
    for (const std::string& extension : model.extensionsRequired) {
        if (!isSupportedGltfExtension(extension))
            unknown.push_back(inQuotes(extension));
    }
    if (!unknown.empty())
        failGltf(
            fmt::format("it requires the extension {}, which cannot be read; export it without",
                        fmt::join(unknown, " and ")));
}

/// TinyGLTF would ignore a transform that is not a list of numbers. It reports other faults itself.
void checkNodeTransforms(std::string_view bytes) {
    const Result<Json> json = parseJson(gltfJsonChunk(bytes));
    if (!json || !json->contains("nodes"))
        return;
    const JsonNode root(*json);
    for (const JsonNode& node : root.require("nodes").items()) {
        for (const auto& [name, size] :
             {std::pair("translation", 3), {"rotation", 4}, {"scale", 3}, {"matrix", 16}}) {
            if (const std::optional<JsonNode> field = node.find(name)) {
                for (const JsonNode& component :
                     field->items(size, fmt::format("{} numbers", size)))
                    component.number();
            }
        }
    }
}

} // namespace

void failGltf(const std::string& cause) {
    throw ReadException({{}, {}, cause});
}

bool isSupportedGltfExtension(const std::string& name) {
    constexpr std::array known{"EXT_mesh_gpu_instancing",
                               "EXT_meshopt_compression",
                               "EXT_texture_webp",
                               "KHR_draco_mesh_compression",
                               "KHR_lights_punctual",
                               "KHR_materials_emissive_strength",
                               "KHR_materials_pbrSpecularGlossiness",
                               "KHR_materials_specular",
                               "KHR_materials_unlit",
                               "KHR_mesh_quantization",
                               "KHR_texture_transform"};
    return std::ranges::count(known, name) > 0;
}

tinygltf::Model loadGltf(std::string_view bytes, const std::string& folder, GltfImageMode images,
                         std::vector<std::string>* externalFiles) {
    if (bytes.starts_with("glTF"))
        checkGlbChunks(bytes);
    checkNodeTransforms(bytes);
    const std::optional<std::string> loadable = withLoadableCompression(bytes);
    if (loadable)
        bytes = *loadable;

    std::size_t byteBudget = maxAssetBytes;
    tinygltf::TinyGLTF loader;
    loader.SetImageLoader(storeEncodedImage, images == GltfImageMode::Keep ? &byteBudget : nullptr);
    ExternalFileResolver reader{bytes, folder};
    loader.SetFsCallbacks(reader.callbacks());
    tinygltf::Model model;
    std::string error;
    std::string ignored;
    const auto size = static_cast<unsigned>(bytes.size());
    const bool loaded =
        bytes.starts_with("glTF")
            ? loader.LoadBinaryFromMemory(&model, &error, &ignored,
                                          reinterpret_cast<const unsigned char*>(bytes.data()),
                                          size, "")
            : loader.LoadASCIIFromString(&model, &error, &ignored, bytes.data(), size, "");
    if (externalFiles)
        externalFiles->assign(reader.requested.begin(), reader.requested.end());
    rejectUnsupportedExtensions(model);
    if (byteBudget == 0)
        failGltf(fmt::format("its images are larger than the limit of {} MiB in all",
                             maxAssetBytes >> 20U));
    if (error.starts_with("[json.exception"))
        error.erase(0, error.find(' ') + 1);
    if (!loaded)
        failGltf((bytes.starts_with("glTF") ? "in chunk 1 (JSON): " : "") +
                 split(error, '\n').front());
    if (loadable)
        decompressGltf(model);
    return model;
}

std::vector<glm::vec4> readAccessor(const tinygltf::Model& model, int accessor) {
    const std::vector<double> numbers = readAccessorFlat(model, accessor);
    const std::size_t width =
        std::min<std::size_t>(accessorComponentCount(model.accessors[accessor]), 4);
    std::vector<glm::vec4> elements(numbers.size() / width, glm::vec4(0));
    for (std::size_t i = 0; i < elements.size() * width; ++i) {
        if (!std::isfinite(numbers[i]))
            failGltf(fmt::format("accessor {} holds a number that is not finite", accessor));
        elements[i / width][static_cast<int>(i % width)] = static_cast<float>(numbers[i]);
    }
    return elements;
}

std::vector<glm::vec4> readAttribute(const tinygltf::Model& model,
                                     const std::map<std::string, int>& attributes,
                                     const std::string& name) {
    const auto found = attributes.find(name);
    return found == attributes.end() ? std::vector<glm::vec4>()
                                     : readAccessor(model, found->second);
}

geometry::Mesh readPrimitive(const tinygltf::Model& model, const tinygltf::Primitive& primitive) {
    const std::vector<glm::vec4> positions = readAttribute(model, primitive.attributes, "POSITION");
    const std::vector<glm::vec4> normals = readAttribute(model, primitive.attributes, "NORMAL");
    geometry::Mesh mesh;
    for (std::size_t i = 0; i < positions.size(); ++i)
        mesh.vertices.push_back({positions[i], i < normals.size() ? normals[i] : glm::vec4(0)});
    if (primitive.mode < TINYGLTF_MODE_TRIANGLES)
        return mesh;

    const std::vector<std::uint32_t> indices = readGltfIndices(model, primitive, positions.size());
    for (std::size_t i = 0; i + 2 < indices.size();
         i += primitive.mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1) {
        const bool reversed = primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP && i % 2 == 1;
        mesh.indices.insert(mesh.indices.end(),
                            {indices[primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : i],
                             indices[reversed ? i + 2 : i + 1], indices[reversed ? i + 1 : i + 2]});
    }
    return mesh;
}

tinygltf::Value extensionField(const tinygltf::ExtensionMap& extensions,
                               const std::string& extension, const std::string& field) {
    const auto found = extensions.find(extension);
    return found != extensions.end() && found->second.Has(field) ? found->second.Get(field)
                                                                 : tinygltf::Value();
}

std::vector<glm::dmat4> readInstanceTransforms(const tinygltf::Model& model,
                                               const tinygltf::Node& node) {
    const tinygltf::Value attributes =
        extensionField(node.extensions, "EXT_mesh_gpu_instancing", "attributes");
    const auto read = [&](const char* name) {
        return attributes.Has(name) ? readAccessor(model, attributes.Get(name).GetNumberAsInt())
                                    : std::vector<glm::vec4>();
    };
    std::vector<glm::vec4> translations = read("TRANSLATION");
    std::vector<glm::vec4> rotations = read("ROTATION");
    std::vector<glm::vec4> scales = read("SCALE");
    const std::size_t count =
        std::max({translations.size(), rotations.size(), scales.size(), std::size_t{1}});
    translations.resize(count, glm::vec4(0));
    rotations.resize(count, {0, 0, 0, 1});
    scales.resize(count, glm::vec4(1));

    std::vector<glm::dmat4> instances;
    for (std::size_t i = 0; i < count; ++i)
        instances.push_back(
            glm::scale(glm::translate(glm::dmat4(1), glm::dvec3(translations[i])) *
                           glm::mat4_cast(glm::normalize(geometry::fromComponents(rotations[i]))),
                       glm::dvec3(scales[i])));
    return instances;
}

glm::dmat4 localTransformOf(const tinygltf::Node& node) {
    if (node.matrix.size() == 16)
        return glm::make_mat4(node.matrix.data());
    glm::dmat4 matrix(1);
    if (node.translation.size() == 3)
        matrix = glm::translate(matrix, glm::make_vec3(node.translation.data()));
    if (node.rotation.size() == 4)
        matrix *= glm::mat4_cast(geometry::fromComponents(glm::make_vec4(node.rotation.data())));
    return node.scale.size() == 3 ? glm::scale(matrix, glm::make_vec3(node.scale.data())) : matrix;
}

} // namespace ember::io
