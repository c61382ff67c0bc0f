#include "model/assets.h"

#include "algo/geometry/turned_meshes.h"
#include "algo/procedural/sprites.h"
#include "algo/rigs/figure.h"

namespace ember {

std::vector<std::pair<Slot, AssetKey>> assetsOf(const Object& object) {
    std::vector<std::pair<Slot, AssetKey>> needed;
    for (const Slot& slot : slotsOfType(object, ValueType::File)) {
        const Property& property = slot.property();
        const std::string path = object.value(slot).as<std::string>();
        if (!object.applies(slot.root()))
            continue;
        if (property.isOption(path) && property.media != Media::Font)
            continue;
        const Value how = property.readsBy.empty()
                              ? Value("")
                              : object.value(*Slot::find(object.kind(), property.readsBy));
        needed.emplace_back(slot, AssetKey{property.media, path, how.as<std::string>()});
    }
    return needed;
}

Flipbook pictureIn(const Assets& assets, const AssetKey& key) {
    if (const Flipbook* builtIn = builtInSprite(key.path))
        return *builtIn;
    const auto asset = assets.find(key);
    return asset == assets.end() ? Flipbook{placeholderImage()} : asset->second.picture;
}

RigPtr rigIn(const Assets& assets, const AssetKey& key) {
    const auto asset = assets.find(key);
    return asset == assets.end() ? builtInRig(key.path) : asset->second.rig;
}

MeshPtr meshIn(const Assets& assets, const std::string& name) {
    if (MeshPtr builtIn = builtInMesh(name))
        return builtIn;
    const auto asset = assets.find({Media::Mesh, name});
    return asset == assets.end() ? builtInMesh("box") : asset->second.mesh;
}

} // namespace ember
