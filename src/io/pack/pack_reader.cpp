#include "io/json/json_node.h"
#include "io/pack/pack.h"
#include "io/pack/pack_fields.h"
#include "io/scene/scene_json.h"

#include <nlohmann/json.hpp>

#include <cfloat>
#include <cstring>

namespace ember::io {
namespace {

constexpr std::size_t maxPackedImageSide = 16'384;
constexpr std::size_t maxPackedElements = 100'000'000;
constexpr std::size_t maxPackedFrames = 65'536;

std::size_t readCount(const JsonNode& node, std::size_t minimum, std::size_t maximum) {
    const double number = node.number(static_cast<double>(minimum), static_cast<double>(maximum));
    if (number != std::floor(number))
        node.failExpected("a whole number");
    return static_cast<std::size_t>(number);
}

template <class Item>
const Item& readIndex(const JsonNode& node, const std::vector<Item>& items) {
    if (items.empty())
        node.fail("it refers to a list that is empty here");
    return items[readCount(node, 0, items.size() - 1)];
}

template <class Value>
void readPackedField(const JsonNode& node, Value& value) {
    if constexpr (std::is_same_v<Value, bool>) {
        value = node.boolean();
    } else if constexpr (std::is_same_v<Value, float>) {
        value = static_cast<float>(node.number(-FLT_MAX, FLT_MAX));
    } else {
        const std::vector<JsonNode> items = node.items(Value::length(), "a vector");
        for (int i = 0; i < Value::length(); ++i)
            readPackedField(items[i], value[i]);
    }
}

void checkPackVersion(const JsonNode& root) {
    if (const std::optional<JsonNode> format = root.find("format");
        !format || format->text() != packFormatName)
        root.fail("this is not a packed effect; make one with emberline pack");
    const JsonNode version = root.require("version");
    if (const std::size_t number = readCount(version, 1, maxPackedElements); number > packVersion)
        version.fail(fmt::format("pack version {} is newer than this runtime, which reads up to "
                                 "version {}; update the runtime",
                                 number, packVersion));
}

class PackReader {
public:
    PackReader(std::string_view data, const model::KindRegistry& kinds)
        : data_(data), kinds_(kinds) {}

    model::Document read(Json& json) {
        const JsonNode root(json);
        checkPackVersion(root);
        if (const JsonNode size = root.require("data_bytes");
            size.number() != static_cast<double>(data_.size()))
            size.fail(fmt::format("the data should be {} bytes long, but is {}; it is cut short or "
                                  "belongs to another pack",
                                  size.number(), data_.size()));

        for (const JsonNode& node : root.require("images").items())
            images_.push_back(readImage(node));
        for (const JsonNode& node : root.require("meshes").items())
            meshes_.push_back(readMesh(node));
        for (const JsonNode& node : root.require("scenes").items()) {
            node.require("scene");
            scenes_.push_back(readPackedScene(node, json["scenes"][scenes_.size()]["scene"]));
        }
        if (scenes_.empty())
            root.require("scenes").fail("a pack needs a scene");
        return *scenes_.back();
    }

private:
    /// Takes the next array from the data. So a pack never decodes to more than its own size.
    template <class Item>
    std::vector<Item> takeArray(const JsonNode& owner, std::size_t count) {
        if (count > data_.size() / sizeof(Item))
            owner.fail("the data ends before this does");
        std::vector<Item> items(count);
        if (count > 0)
            std::memcpy(static_cast<void*>(items.data()), data_.data(), count * sizeof(Item));
        data_.remove_prefix(count * sizeof(Item));
        return items;
    }

    template <class Item>
    std::vector<Item> takeFloats(const JsonNode& owner, std::size_t count) {
        std::vector<Item> items = takeArray<Item>(owner, count);
        const std::span floats(reinterpret_cast<const float*>(items.data()),
                               count * sizeof(Item) / sizeof(float));
        if (!std::ranges::all_of(floats, [](float value) { return std::abs(value) <= 1e9F; }))
            owner.fail("its data has a number that is not finite, or is far out of range");
        return items;
    }

    image::ImagePtr readImage(const JsonNode& node) {
        const std::size_t width = readCount(node.require("width"), 1, maxPackedImageSide);
        const std::size_t height = readCount(node.require("height"), 1, maxPackedImageSide);
        image::Image image{static_cast<int>(width), static_cast<int>(height),
                           takeArray<glm::u8vec4>(node, width * height)};
        if (node.require("float_alpha").boolean())
            image.preciseAlphas = takeFloats<float>(node, width * height);
        return std::make_shared<const image::Image>(std::move(image));
    }

    geometry::MeshPtr readMesh(const JsonNode& node) {
        const std::size_t vertices = readCount(node.require("vertices"), 1, maxPackedElements);
        const std::size_t triangles = readCount(node.require("triangles"), 0, maxPackedElements);
        geometry::Mesh mesh{takeFloats<geometry::Vertex>(node, vertices), {}};
        auto name = packedAttributeNames.begin();
        geometry::Mesh::forEachAttribute([&](auto attribute, auto neutral) {
            if (node.require(*name++).boolean())
                mesh.*attribute = this->takeFloats<decltype(neutral)>(node, vertices);
        });
        mesh.indices = takeArray<std::uint32_t>(node, 3 * triangles);
        if (std::ranges::any_of(mesh.indices,
                                [&](std::uint32_t index) { return index >= vertices; }))
            node.fail("a triangle refers to a vertex that the mesh does not have");

        std::size_t end = 0;
        for (const JsonNode& submesh : node.require("submeshes").items()) {
            end = readCount(submesh.require("end_triangle"), end, triangles);
            mesh.submeshes.push_back({3 * end, readMaterial(submesh.require("material"))});
        }
        if (!mesh.submeshes.empty() && end != triangles)
            node.fail("its submeshes do not cover all its triangles");
        return std::make_shared<const geometry::Mesh>(std::move(mesh));
    }

    materials::MaterialPtr readMaterial(const JsonNode& node) const {
        if (node.isNull())
            return nullptr;
        materials::PbrMaterial material;
        material.alphaMode = static_cast<materials::AlphaMode>(
            node.require("alpha_mode").choice(packedAlphaModeNames));
        forEachMaterialField(material, [&](const char* name, auto& value) {
            readPackedField(node.require(name), value);
        });
        for (std::size_t slot = 0; slot < material.maps.size(); ++slot) {
            if (const std::optional<JsonNode> map = node.find(packedMapNames[slot]))
                material.maps[slot] = readMap(*map);
        }
        return std::make_shared<const materials::PbrMaterial>(material);
    }

    materials::TextureMap readMap(const JsonNode& node) const {
        materials::TextureMap map{readIndex(node.require("image"), images_),
                                  static_cast<int>(readCount(node.require("channel"), 0, 3)),
                                  static_cast<int>(readCount(node.require("uv_set"), 0, 1))};
        const std::vector<JsonNode> wraps = node.require("wrap").items(2, "a mode for U and for V");
        for (std::size_t axis = 0; axis < 2; ++axis)
            map.wrap.at(axis) =
                static_cast<materials::TextureWrap>(wraps[axis].choice(packedWrapNames));
        forEachMapField(map, [&](const char* name, auto& value) {
            readPackedField(node.require(name), value);
        });
        return map;
    }

    void readAsset(const JsonNode& node, model::MediaType media, model::Asset& asset) const {
        if (media == model::MediaType::Scene) {
            asset.scene = readIndex(node.require("scene"), scenes_);
        } else if (media == model::MediaType::Mesh) {
            asset.mesh = readIndex(node.require("mesh"), meshes_);
            if (const std::optional<JsonNode> nodes = node.find("nodes"))
                asset.nodeMeshes = readNodeMeshes(*nodes);
        } else {
            asset.texture = readFlipbook(node);
        }
    }

    std::shared_ptr<const model::NodeMeshes> readNodeMeshes(const JsonNode& node) const {
        model::NodeMeshes byName;
        for (const auto& [name, mesh] : node.fields())
            byName.emplace(name, readIndex(mesh, meshes_));
        return std::make_shared<const model::NodeMeshes>(std::move(byName));
    }

    image::Flipbook readFlipbook(const JsonNode& node) const {
        const image::ImagePtr& sheet = readIndex(node.require("image"), images_);
        const std::size_t columns = readCount(node.require("columns"), 1, sheet->width);
        const std::size_t rows = readCount(node.require("rows"), 1, sheet->height);
        const std::size_t frames =
            readCount(node.require("frames"), 1, std::min(columns * rows, maxPackedFrames));
        return {sheet, static_cast<int>(columns), static_cast<int>(rows), static_cast<int>(frames)};
    }

    model::DocumentPtr readPackedScene(const JsonNode& node, Json& scene) const {
        Result<model::Document> document = readParsedScene(scene, kinds_, ":/");
        if (!document)
            throw ReadException(
                {{},
                 fmt::format("/scenes/{}/scene{}", scenes_.size(), document.error().location),
                 document.error().message});

        model::Assets assets;
        for (const JsonNode& asset : node.require("assets").items()) {
            const model::MediaType media =
                packedMedia.at(asset.require("media").choice(packedMediaNames));
            readAsset(
                asset, media,
                assets[{media, asset.require("name").text(), asset.require("option").text()}]);
        }
        document->setAssets(std::move(assets));
        return model::publish(std::move(*document));
    }

    std::string_view data_; ///< What is left of it.
    const model::KindRegistry& kinds_;
    std::vector<image::ImagePtr> images_;
    std::vector<geometry::MeshPtr> meshes_;
    std::vector<model::DocumentPtr> scenes_;
};

} // namespace

Result<model::Document> readPack(std::string_view json, std::string_view data,
                                 const model::KindRegistry& kinds) {
    Result<Json> parsed = parseJson(json, {sceneListLimits().maxTotalByField});
    if (!parsed)
        return parsed.error();
    const auto clear = [](Json* tree) { clearWithoutAllocating(*tree); };
    const std::unique_ptr<Json, decltype(clear)> clearsOnExit(&*parsed);
    return catchReadErrors([&] { return PackReader(data, kinds).read(*parsed); });
}

} // namespace ember::io
