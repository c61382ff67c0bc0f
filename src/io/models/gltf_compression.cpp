#include "io/models/gltf_compression.h"

#include "io/files/gltf_external_files.h"
#include "io/json/json_text.h"
#include "io/models/model_file.h"

#include <draco/compression/decode.h>
#include <nlohmann/json.hpp>

#include <cstring>
#include <meshoptimizer.h>
#include <span>

namespace ember::io {
namespace {

constexpr const char* dracoExtension = "KHR_draco_mesh_compression";
constexpr const char* meshoptExtension = "EXT_meshopt_compression";

/// The objects in an array of `owner`, if it has that array.
std::vector<Json*> objectsUnder(Json& owner, const char* key) {
    std::vector<Json*> objects;
    if (!owner.contains(key) || !owner[key].is_array())
        return objects;
    for (Json& entry : owner[key]) {
        if (entry.is_object())
            objects.push_back(&entry);
    }
    return objects;
}

void removeStandIns(Json& gltf) {
    const auto uses = [](const Json& object, const char* extension) {
        return object.contains("extensions") && object["extensions"].contains(extension);
    };
    for (Json* buffer : objectsUnder(gltf, "buffers")) {
        if (uses(*buffer, meshoptExtension))
            *buffer = {{"byteLength", 1}, {"uri", "data:application/octet-stream;base64,AA=="}};
    }
    for (Json* mesh : objectsUnder(gltf, "meshes")) {
        for (Json* primitive : objectsUnder(*mesh, "primitives")) {
            if (uses(*primitive, dracoExtension))
                primitive->erase("indices");
        }
    }
}

class GltfDecompressor {
public:
    explicit GltfDecompressor(tinygltf::Model& model) : model_(model) {}

    void decodeMeshopt(std::size_t index) {
        tinygltf::BufferView& view = model_.bufferViews[index];
        const auto field = [&](const char* name) {
            return extensionField(view.extensions, meshoptExtension, name);
        };
        const auto number = [&](const char* name) {
            return static_cast<std::size_t>(std::clamp(field(name).GetNumberAsDouble(), 0.0, 4e9));
        };
        const std::string mode = field("mode").Get<std::string>();
        const std::string filter = field("filter").Get<std::string>();
        const std::size_t count = number("count");
        const std::size_t stride = number("byteStride");
        const std::span<const unsigned char> source =
            bytesOf(field("buffer").GetNumberAsInt(), number("byteOffset"), number("byteLength"));

        // The library asserts these conditions.
        const bool isValid =
            mode == "ATTRIBUTES"
                ? stride > 0 && stride <= 256 && stride % 4 == 0 &&
                      (filter != "OCTAHEDRAL" || stride <= 8) &&
                      (filter != "QUATERNION" || stride == 8)
                : (stride == 2 || stride == 4) &&
                      (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0));
        std::vector<unsigned char> data(isValid ? reserve(count * stride) : 0);
        using Decoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
        const std::map<std::string, Decoder> decoders{
            {"ATTRIBUTES", Decoder{meshopt_decodeVertexBuffer}},
            {"TRIANGLES", Decoder{meshopt_decodeIndexBuffer}},
            {"INDICES", Decoder{meshopt_decodeIndexSequence}}};
        if (!isValid ||
            decoders.at(mode)(data.data(), count, stride, source.data(), source.size()) != 0)
            failGltf(fmt::format(
                "the meshopt data of buffer view {} is damaged, or of a later version", index));

        const std::map<std::string, void (*)(void*, std::size_t, std::size_t)> filters{
            {"OCTAHEDRAL", meshopt_decodeFilterOct},
            {"QUATERNION", meshopt_decodeFilterQuat},
            {"EXPONENTIAL", meshopt_decodeFilterExp}};
        if (mode == "ATTRIBUTES" && filters.contains(filter))
            filters.at(filter)(data.data(), count, stride);
        view.byteOffset = 0;
        view.buffer = static_cast<int>(model_.buffers.size());
        model_.buffers.emplace_back().data = std::move(data);
    }

    void decodeDraco(tinygltf::Primitive& primitive) {
        const int index =
            extensionField(primitive.extensions, dracoExtension, "bufferView").GetNumberAsInt();
        const tinygltf::BufferView& view = gltfEntry(model_.bufferViews, index, "buffer view");
        const std::span<const unsigned char> source =
            bytesOf(view.buffer, view.byteOffset, view.byteLength);
        draco::DecoderBuffer buffer;
        buffer.Init(reinterpret_cast<const char*>(source.data()), source.size());
        auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        if (!decoded.ok())
            failGltf(fmt::format("the Draco data of buffer view {} is damaged: {}", index,
                                 decoded.status().error_msg_string()));
        const std::unique_ptr<draco::Mesh> mesh = std::move(decoded).value();

        std::vector<std::uint32_t> indices;
        for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face) {
            for (const draco::PointIndex& corner : mesh->face(face))
                indices.push_back(corner.value());
        }
        primitive.indices = addAccessor(indices, indices.size(), TINYGLTF_TYPE_SCALAR,
                                        TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
        primitive.mode = TINYGLTF_MODE_TRIANGLES;

        const tinygltf::Value ids =
            extensionField(primitive.extensions, dracoExtension, "attributes");
        for (auto& [name, accessor] : primitive.attributes) {
            if (ids.Has(name))
                accessor = decodeDracoAttribute(*mesh, ids.Get(name).GetNumberAsInt(),
                                                gltfEntry(model_.accessors, accessor, "accessor"));
        }
    }

private:
    int decodeDracoAttribute(draco::Mesh& mesh, int id, const tinygltf::Accessor& standIn) {
        const int width = tinygltf::GetNumComponentsInType(standIn.type);
        const int index = mesh.GetAttributeIdByUniqueId(id);
        if (index < 0 || width < 1 || width > 4)
            failGltf(fmt::format("its Draco data has no attribute {} of the stated type", id));
        draco::PointAttribute& attribute = *mesh.attribute(index);
        attribute.set_normalized(standIn.normalized);
        std::vector<float> values(static_cast<std::size_t>(mesh.num_points()) * width);
        for (draco::PointIndex point(0); point < mesh.num_points(); ++point)
            attribute.ConvertValue(attribute.mapped_index(point), static_cast<std::int8_t>(width),
                                   &values[static_cast<std::size_t>(point.value()) * width]);
        return addAccessor(values, mesh.num_points(), standIn.type, TINYGLTF_COMPONENT_TYPE_FLOAT);
    }

    template <class Number>
    int addAccessor(const std::vector<Number>& numbers, std::size_t count, int type,
                    int componentType) {
        const auto* first = reinterpret_cast<const unsigned char*>(numbers.data());
        tinygltf::Accessor& accessor = model_.accessors.emplace_back();
        accessor.bufferView = static_cast<int>(model_.bufferViews.size());
        accessor.count = count;
        accessor.type = type;
        accessor.componentType = componentType;
        model_.bufferViews.emplace_back().buffer = static_cast<int>(model_.buffers.size());
        model_.buffers.emplace_back().data.assign(first,
                                                  first + reserve(numbers.size() * sizeof(Number)));
        return static_cast<int>(model_.accessors.size()) - 1;
    }

    std::span<const unsigned char> bytesOf(int buffer, std::size_t offset,
                                           std::size_t length) const {
        const std::vector<unsigned char>& data = gltfEntry(model_.buffers, buffer, "buffer").data;
        if (offset > data.size() || length > data.size() - offset)
            failGltf(fmt::format("its compressed data reaches past the end of buffer {}", buffer));
        return std::span(data).subspan(offset, length);
    }

    /// Counts decoded bytes against the limit, and returns them.
    std::size_t reserve(std::size_t bytes) {
        constexpr std::size_t maxMebibytes = 1024;
        if (decodedBytes_ += bytes; decodedBytes_ > maxMebibytes << 20U)
            failGltf(fmt::format("its compressed data is larger than the limit of {} MiB",
                                 maxMebibytes));
        return bytes;
    }

    tinygltf::Model& model_;
    std::size_t decodedBytes_ = 0;
};

} // namespace

std::optional<std::string> withLoadableCompression(std::string_view bytes) {
    const std::string_view text = gltfJsonChunk(bytes);
    if (text.find(dracoExtension) == std::string_view::npos &&
        text.find(meshoptExtension) == std::string_view::npos)
        return std::nullopt;
    Result<Json> json = parseJson(text);
    if (!json)
        return std::nullopt;
    removeStandIns(*json);
    std::string patched = json->dump();
    if (!bytes.starts_with("glTF"))
        return patched;

    // The file's length is at byte 8, and the JSON chunk's at byte 12. Chunks are four-byte
    // aligned.
    constexpr std::size_t textOffset = 20;
    patched.resize((patched.size() + 3) / 4 * 4, ' ');
    std::string file = std::string(bytes).replace(textOffset, text.size(), patched);
    const std::array lengths{static_cast<std::uint32_t>(file.size()),
                             static_cast<std::uint32_t>(patched.size())};
    std::memcpy(&file[8], lengths.data(), sizeof lengths);
    return file;
}

void decompressGltf(tinygltf::Model& model) {
    GltfDecompressor decompressor(model);
    for (std::size_t i = 0; i < model.bufferViews.size(); ++i) {
        if (model.bufferViews[i].extensions.contains(meshoptExtension))
            decompressor.decodeMeshopt(i);
    }
    for (tinygltf::Mesh& mesh : model.meshes) {
        for (tinygltf::Primitive& primitive : mesh.primitives) {
            if (primitive.extensions.contains(dracoExtension))
                decompressor.decodeDraco(primitive);
        }
    }
}

} // namespace ember::io
