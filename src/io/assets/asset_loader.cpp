#include "io/assets/asset_loader.h"

#include "algo/geometry/turned_meshes.h"
#include "algo/procedural/sprites.h"
#include "core/hash.h"
#include "core/text.h"
#include "io/assets/flipbook_file.h"
#include "io/assets/footage_file.h"
#include "io/assets/image_file.h"
#include "io/assets/lettering.h"
#include "io/assets/mesh_file.h"
#include "io/assets/motion_files.h"
#include "io/assets/sound_file.h"
#include "io/files/file_reference.h"
#include "io/files/files.h"
#include "io/files/gltf_companions.h"

#include <fmt/format.h>

namespace ember {
namespace {

Asset unreadable(Media media, const Error& error) {
    const std::string cause = error.in({}).describe();
    Asset asset{.problem = cause, .readError = cause};
    if (media == Media::Sound) {
        asset.problem += "; there will be silence";
    } else if (media == Media::Rig) {
        asset.problem += "; it is passed over";
    } else if (media == Media::Mesh) {
        asset.mesh = builtInMesh("box");
        asset.problem += "; a box stands in";
    } else if (media != Media::Markers) {
        asset.picture = {placeholderImage()};
        asset.problem += "; a placeholder is shown";
    }
    return asset;
}

template <class Content, class Wrap>
Result<Asset> assetFrom(Result<Content> content, Wrap wrap) {
    if (!content)
        return content.error();
    return wrap(std::make_shared<const Content>(std::move(*content)));
}

Result<Asset> decodeAsset(const AssetKey& key, const std::string& path, const std::string& bytes,
                          std::vector<std::string>& companions) {
    if (key.media == Media::Rig || key.media == Media::Markers)
        return decodeMotion(key.media, bytes, path, key.text, &companions);
    if (key.media == Media::Font)
        return spell(key.text, bytes);
    if (key.media == Media::Mesh)
        return assetFrom(decodeMesh(bytes, path, &companions),
                         [](MeshPtr mesh) { return Asset{.mesh = std::move(mesh)}; });
    if (key.media == Media::Sound)
        return assetFrom(decodeSound(bytes),
                         [](SoundPtr sound) { return Asset{.sound = std::move(sound)}; });
    if (isAnimatedFile(path))
        return loadFlipbook(path);
    return assetFrom(decodeImage(bytes),
                     [](ImagePtr image) { return Asset{.picture = {std::move(image)}}; });
}

} // namespace

DocumentPtr AssetLoader::complete(const DocumentPtr& document) {
    Assets needed;
    const auto gather = [&](const Object& object) {
        for (const auto& [slot, key] : assetsOf(object)) {
            if (!byPath_.contains(key))
                byPath_.emplace(key, load(key));
            needed.insert(*byPath_.find(key));
        }
    };
    gather(document->scene());
    for (const ObjectPtr& object : document->objects())
        gather(*object);

    byPath_ = needed;
    std::erase_if(byContent_, [](const auto& entry) {
        const Asset& asset = entry.second;
        return asset.picture.sheet.use_count() + asset.mesh.use_count() + asset.sound.use_count() +
                   asset.rig.use_count() + asset.markers.use_count() + asset.footage.use_count() <=
               1;
    });
    if (needed == document->assets())
        return document;

    Document completed = *document;
    completed.setAssets(std::move(needed));
    return publish(std::move(completed));
}

Asset AssetLoader::loadFootage(const std::string& reference) {
    const std::uint64_t stamp =
        Hasher().text(reference).value(stampOf(filesOf(reference))).result();
    if (const auto known = byContent_.find(stamp); known != byContent_.end())
        return known->second;
    const Result<FootagePtr> footage = openFootage(reference);
    return footage ? byContent_[stamp] = {.footage = *footage}
                   : unreadable(Media::Footage, footage.error());
}

Asset AssetLoader::load(const AssetKey& key) {
    if (key.media == Media::Footage)
        return loadFootage(key.path);
    const std::vector<std::string> frames =
        key.media == Media::Image ? filesInSequence(key.path) : std::vector<std::string>();
    const bool isBuiltIn = key.media == Media::Font && key.path == "sans";
    const std::string path = isBuiltIn ? builtInFontPath : matchCase(key.path);

    Hasher hasher;
    hasher.value(key.media).text(key.text).text(extensionOf(path)).value(frames.size());
    Result<std::string> bytes;
    for (std::size_t i = 0; i < std::clamp<std::size_t>(frames.size(), 1, mostFlipbookFrames);
         ++i) {
        bytes = readFile(frames.empty() ? path : frames[i], largestAssetBytes);
        if (!bytes)
            return unreadable(key.media, bytes.error());
        hasher.text(*bytes);
    }

    // A glTF file's external files are known only once it is parsed, and they depend on its folder.
    const std::uint64_t cacheKey =
        Hasher(hasher).text(isGltfFile(path) ? folderOf(path) : "").result();
    const auto hashWith = [&](const std::vector<std::string>& companions) {
        return Hasher(hasher).value(contentHashOf(companions)).result();
    };
    if (const auto known = byContent_.find(cacheKey);
        known != byContent_.end() &&
        known->second.contentHash == hashWith(known->second.companions))
        return known->second;

    std::vector<std::string> companions;
    const Result<Asset> decoded =
        frames.empty() ? decodeAsset(key, path, *bytes, companions) : loadFlipbook(key.path);
    Asset asset = decoded ? *decoded : unreadable(key.media, decoded.error());
    asset.companions = companions;
    asset.contentHash = hashWith(companions);
    return decoded ? byContent_[cacheKey] = asset : asset;
}

std::vector<Error> findReadErrors(const Document& document) {
    std::vector<Error> errors;
    for (const auto& [key, asset] : document.assets()) {
        if (!asset.readError.empty())
            errors.push_back({key.path, {}, asset.readError});
    }
    return errors;
}

} // namespace ember
