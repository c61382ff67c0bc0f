#include "core/text.h"
#include "io/json/json_text.h"
#include "io/pack/pack.h"
#include "io/pack/pack_fields.h"
#include "io/scene/scene_json.h"

#include <nlohmann/json.hpp>

namespace ember::io {
namespace {

template <class Value>
OrderedJson packedField(const Value& value) {
    if constexpr (std::is_scalar_v<Value>)
        return value;
    else
        return std::vector<float>(&value.x, &value.x + Value::length());
}

template <class Item>
void appendBytes(std::string& bytes, const std::vector<Item>& items) {
    bytes.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item));
}

class PackWriter {
public:
    PackFiles write(const model::Document& document) {
        addScene(document);
        const OrderedJson pack{{"format", packFormatName},
                               {"version", packVersion},
                               {"data_bytes", imageData_.size() + meshData_.size()},
                               {"images", images_},
                               {"meshes", meshes_},
                               {"scenes", scenes_}};
        return {formatJson(pack), imageData_ + meshData_};
    }

private:
    /// A scene comes after those that it plays.
    std::size_t addScene(const model::Document& document) {
        if (const auto known = indices_.find(&document); known != indices_.end())
            return known->second;

        model::Document packed = document;
        std::map<model::AssetKey, model::AssetKey> packedKeys;
        packed.modify(model::sceneId, [](model::Object& scene) {
            auto& settings = scene.stored<model::SceneSettings>();
            settings.audio.clear();
            settings.environment.source.clear();
            settings.pixelArt.palette.clear();
            settings.exports.clear();
        });
        for (const model::ObjectPtr& object : document.objects()) {
            packed.modify(object->id, [this](model::Object& each) { renameFiles(each); });
            const auto originals = model::requiredAssetsOf(*object);
            const auto renamed = model::requiredAssetsOf(packed.at(object->id));
            for (std::size_t i = 0; i < originals.size(); ++i)
                packedKeys.emplace(renamed[i].second, originals[i].second);
        }

        OrderedJson assets = OrderedJson::array();
        for (const auto& [key, original] : packedKeys) {
            const model::Asset& asset = document.assets().at(original);
            if (asset.texture.sheet || asset.mesh || asset.scene)
                assets.push_back(describeAsset(key, asset));
        }
        scenes_.push_back(
            {{"assets", assets}, {"scene", OrderedJson::parse(writeScene(packed, "/"))}});
        return indices_[&document] = scenes_.size() - 1;
    }

    /// A name that starts with a colon is never looked for on the disk.
    void renameFiles(model::Object& object) {
        for (const model::PropertyPath& propertyPath :
             model::propertyPathsOfType(object, model::ValueType::File)) {
            const std::string path = object.value(propertyPath).as<std::string>();
            if (!propertyPath.property().namesFile(path))
                continue;
            const std::size_t number =
                fileNumbers_.emplace(path, fileNumbers_.size()).first->second;
            object.setValue(propertyPath, fmt::format(":/{}/{}", number, split(path, '/').back()));
        }
    }

    OrderedJson describeAsset(const model::AssetKey& key, const model::Asset& asset) {
        const std::size_t media = std::ranges::find(packedMedia, key.media) - packedMedia.begin();
        OrderedJson json{{"media", packedMediaNames.at(media)},
                         {"name", key.path},
                         {"option", key.importOption}};
        if (asset.scene) {
            json["scene"] = addScene(*asset.scene);
        } else if (asset.mesh) {
            json["mesh"] = addMesh(*asset.mesh);
            for (const auto& [name, mesh] :
                 asset.nodeMeshes ? *asset.nodeMeshes : model::NodeMeshes())
                json["nodes"][name] = addMesh(*mesh);
        } else {
            const image::Flipbook& texture = asset.texture;
            json.update({{"image", addImage(*texture.sheet)},
                         {"columns", texture.columns},
                         {"rows", texture.rows},
                         {"frames", texture.frames}});
        }
        return json;
    }

    std::size_t addImage(const image::Image& image) {
        const auto [entry, isNew] = indices_.emplace(&image, images_.size());
        if (isNew) {
            images_.push_back({{"width", image.width},
                               {"height", image.height},
                               {"float_alpha", !image.preciseAlphas.empty()}});
            appendBytes(imageData_, image.pixels);
            appendBytes(imageData_, image.preciseAlphas);
        }
        return entry->second;
    }

    std::size_t addMesh(const geometry::Mesh& mesh) {
        const auto [entry, isNew] = indices_.emplace(&mesh, meshes_.size());
        if (!isNew)
            return entry->second;

        OrderedJson json{{"vertices", mesh.vertices.size()}, {"triangles", mesh.triangleCount()}};
        appendBytes(meshData_, mesh.vertices);
        auto name = packedAttributeNames.begin();
        geometry::Mesh::forEachAttribute([&](auto attribute, const auto& /*neutral*/) {
            json[*name++] = !(mesh.*attribute).empty();
            appendBytes(meshData_, mesh.*attribute);
        });
        appendBytes(meshData_, mesh.indices);
        json["submeshes"] = OrderedJson::array();
        for (const geometry::Submesh& submesh : mesh.submeshes)
            json["submeshes"].push_back(
                {{"end_triangle", submesh.endIndex / 3},
                 {"material",
                  submesh.material ? describeMaterial(*submesh.material) : OrderedJson()}});
        meshes_.push_back(std::move(json));
        return entry->second;
    }

    OrderedJson describeMaterial(const materials::PbrMaterial& material) {
        OrderedJson json{
            {"alpha_mode", packedAlphaModeNames.at(static_cast<std::size_t>(material.alphaMode))}};
        forEachMaterialField(material, [&](const char* name, const auto& value) {
            json[name] = packedField(value);
        });
        for (std::size_t slot = 0; slot < material.maps.size(); ++slot) {
            const materials::TextureMap& map = material.maps[slot];
            if (!map.image)
                continue;
            OrderedJson entry{
                {"image", addImage(*map.image)}, {"channel", map.channel}, {"uv_set", map.uvSet}};
            for (const materials::TextureWrap wrap : map.wrap)
                entry["wrap"].push_back(packedWrapNames.at(static_cast<std::size_t>(wrap)));
            forEachMapField(map, [&](const char* name, const auto& value) {
                entry[name] = packedField(value);
            });
            json[packedMapNames[slot]] = std::move(entry);
        }
        return json;
    }

    std::map<const void*, std::size_t> indices_; ///< Of each image, mesh and scene in its list.
    std::map<std::string, std::size_t> fileNumbers_;
    OrderedJson images_ = OrderedJson::array();
    OrderedJson meshes_ = OrderedJson::array();
    OrderedJson scenes_ = OrderedJson::array();
    std::string imageData_;
    std::string meshData_;
};

} // namespace

PackFiles writePack(const model::Document& document) {
    return PackWriter().write(document);
}

} // namespace ember::io
