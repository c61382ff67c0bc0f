#include "model/assets.h"

#include "algo/geometry/lathe_meshes.h"
#include "algo/procedural/sprites.h"

namespace ember::model {

std::vector<std::pair<PropertyPath, AssetKey>> requiredAssetsOf(const Object& object) {
    std::vector<std::pair<PropertyPath, AssetKey>> needed;
    for (const PropertyPath& propertyPath : propertyPathsOfType(object, ValueType::File)) {
        const Property& property = propertyPath.property();
        const std::string path = object.value(propertyPath).as<std::string>();
        if (!object.applies(propertyPath.root()))
            continue;
        if (!property.namesFile(path) && property.media != MediaType::Font)
            continue;
        const Value importOption =
            property.importOptionKey.empty()
                ? Value(property.holdsData ? dataImageOption : "")
                : object.value(*PropertyPath::find(object.kind(), property.importOptionKey));
        needed.emplace_back(propertyPath,
                            AssetKey{property.media, path, importOption.as<std::string>()});
    }
    return needed;
}

image::Flipbook resolveTexture(const Assets& assets, const AssetKey& key) {
    if (const image::Flipbook* builtIn = procedural::builtInSprite(key.path))
        return *builtIn;
    const auto asset = assets.find(key);
    return asset == assets.end() ? image::Flipbook{procedural::placeholderImage()}
                                 : asset->second.texture;
}

geometry::MeshPtr resolveMesh(const Assets& assets, const AssetKey& key, const std::string& node) {
    if (geometry::MeshPtr builtIn = geometry::builtInMesh(key.path))
        return builtIn;
    const auto asset = assets.find(key);
    if (asset == assets.end())
        return geometry::builtInMesh("box");
    const std::shared_ptr<const NodeMeshes>& nodes = asset->second.nodeMeshes;
    if (node.empty() || !nodes)
        return asset->second.mesh;
    const auto found = nodes->find(node);
    return found == nodes->end() ? nullptr : found->second;
}

} // namespace ember::model
