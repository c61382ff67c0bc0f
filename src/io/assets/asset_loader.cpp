#include "io/assets/asset_loader.h"

#include "algo/geometry/lathe_meshes.h"
#include "algo/procedural/sprites.h"
#include "core/hash.h"
#include "core/text.h"
#include "io/assets/flipbook_file.h"
#include "io/assets/font_file.h"
#include "io/assets/footage_file.h"
#include "io/assets/image_file.h"
#include "io/assets/motion_files.h"
#include "io/assets/sound_file.h"
#include "io/assets/svg_file.h"
#include "io/files/file_reference.h"
#include "io/files/files.h"
#include "io/files/scene_file.h"
#include "io/models/model_assets.h"
#include "io/scene/scene_json.h"
#include "sim/resolve.h"

#include <QFileInfo>
#include <fmt/format.h>

namespace ember::io {
namespace {

model::Asset makeFallbackAsset(model::MediaType media, const Error& error) {
    const std::string cause = error.withFile({}).describe();
    model::Asset asset{.warning = cause, .readError = cause};
    if (media == model::MediaType::Sound) {
        asset.warning += "; there will be silence";
    } else if (media == model::MediaType::Scene) {
        asset.warning += "; the effect is not played";
    } else if (media == model::MediaType::Environment) {
        asset.warning += "; the default lighting is used";
    } else if (media == model::MediaType::Rig || media == model::MediaType::Svg) {
        asset.warning += "; it is ignored";
    } else if (media == model::MediaType::Mesh) {
        asset.mesh = geometry::builtInMesh("box");
        asset.warning += "; a box is shown instead";
    } else if (media != model::MediaType::Markers) {
        asset.texture = {procedural::placeholderImage()};
        asset.warning += "; a placeholder is shown";
    }
    return asset;
}

template <class Content, class Wrap>
Result<model::Asset> wrapInAsset(Result<Content> content, Wrap wrap) {
    if (!content)
        return content.error();
    return wrap(std::make_shared<const Content>(std::move(*content)));
}

Result<model::Asset> decodeEnvironment(const std::string& bytes) {
    Result<image::LinearImage> light = decodeHdrImage(bytes);
    if (!light)
        return light.error();
    model::Asset asset;
    asset.environment = std::make_shared<const lighting::EnvironmentMap>(std::move(*light), true);
    return asset;
}

Result<model::Asset> decodeAsset(const model::AssetKey& key, const std::string& path,
                                 const std::string& bytes,
                                 std::vector<std::string>& externalFiles) {
    if (key.media == model::MediaType::Rig || key.media == model::MediaType::Markers)
        return decodeMotion(key.media, bytes, path, key.importOption, &externalFiles);
    if (key.media == model::MediaType::Font)
        return decodeText(key.importOption, bytes);
    if (key.media == model::MediaType::Svg)
        return decodeSvg(bytes);
    if (key.media == model::MediaType::Mesh)
        return decodeMesh(bytes, path, key.importOption == model::withMaterialsOption,
                          &externalFiles);
    if (key.media == model::MediaType::Environment)
        return decodeEnvironment(bytes);
    if (key.media == model::MediaType::Sound)
        return wrapInAsset(decodeSound(bytes), [](audio::SoundPtr sound) {
            return model::Asset{.sound = std::move(sound)};
        });
    if (isAnimatedFile(path))
        return loadFlipbook(path);
    return wrapInAsset(
        decodeImage(bytes, {.keepsValues = key.importOption == model::dataImageOption}),
        [](image::ImagePtr image) { return model::Asset{.texture = {std::move(image)}}; });
}

std::string describeChain(std::vector<std::string> paths, const std::string& last) {
    paths.push_back(last);
    for (std::string& path : paths)
        path = inQuotes(split(path, '/').back());
    return fmt::format("{}", fmt::join(paths, " → "));
}

/// A source has the faults of its own files, and its hash covers them.
model::Asset makeSourceAsset(const model::Document& scene, const std::string& path) {
    model::Asset asset{.scene = model::publish(scene)};
    Hasher hasher;
    hasher.value(contentHashOf({path}));
    for (const auto& [key, inner] : scene.assets()) {
        hasher.value(inner.footage ? modificationStampOf(resolveReference(key.path))
                                   : inner.contentHash);
        if (asset.readError.empty() && !inner.readError.empty()) {
            asset.readError = fmt::format("uses {}, which {}", key.path, inner.readError);
            asset.warning = fmt::format("uses {}, which {}", key.path, inner.warning);
        }
    }
    asset.contentHash = hasher.result();
    return asset;
}

} // namespace

model::Assets AssetLoader::assetsOf(const model::Document& document) {
    model::Assets needed;
    const auto collectAssets = [&](const model::Object& object) {
        for (const auto& [propertyPath, key] : model::requiredAssetsOf(object)) {
            if (!assetsByKey_.contains(key))
                assetsByKey_.emplace(key, load(key));
            needed.insert(*assetsByKey_.find(key));
        }
    };
    collectAssets(document.scene());
    for (const model::ObjectPtr& object : document.objects())
        collectAssets(*object);
    return needed;
}

model::DocumentPtr AssetLoader::resolveAssets(const model::DocumentPtr& document) {
    model::Assets needed = assetsOf(*document);
    assetsByKey_ = needed;
    std::erase_if(assetsByContentHash_, [](const auto& entry) {
        const model::Asset& asset = entry.second;
        // A model's only node can share its mesh, so the nodes are counted in place of that.
        return asset.texture.sheet.use_count() + asset.nodeMeshes.use_count() +
                   asset.sound.use_count() + asset.rig.use_count() + asset.markers.use_count() +
                   asset.footage.use_count() + asset.environment.use_count() +
                   asset.vectorArt.use_count() <=
               1;
    });
    if (needed == document->assets())
        return document;

    model::Document completed = *document;
    completed.setAssets(std::move(needed));
    return model::publish(std::move(completed));
}

model::Asset AssetLoader::loadFootage(const std::string& reference) {
    const std::uint64_t stamp =
        Hasher().text(reference).value(modificationStampOf(resolveReference(reference))).result();
    if (const auto known = assetsByContentHash_.find(stamp); known != assetsByContentHash_.end())
        return known->second;
    const Result<image::FootagePtr> footage = openFootage(reference);
    return footage ? assetsByContentHash_[stamp] = {.footage = *footage}
                   : makeFallbackAsset(model::MediaType::Footage, footage.error());
}

model::Asset AssetLoader::loadSource(const std::string& reference) {
    // Enough for the resolver to report its own limit on nesting.
    constexpr std::size_t maxChainLength = 16;
    const std::string path = resolvePathCase(reference);
    const bool isCycle = std::ranges::any_of(sourceChain_, [&](const std::string& open) {
        return QFileInfo(QString::fromStdString(open)) == QFileInfo(QString::fromStdString(path));
    });
    if (sourceChain_.empty())
        chainError_.clear();
    if (chainError_.empty() && (isCycle || sourceChain_.size() == maxChainLength))
        chainError_ =
            fmt::format("{}: {}", isCycle ? "a source contains itself" : "instances nest too deep",
                        describeChain(sourceChain_, path));
    Result<model::Document> scene =
        chainError_.empty() ? loadScene(path, *kinds_) : Error{{}, {}, chainError_};
    if (!scene)
        return makeFallbackAsset(model::MediaType::Scene, scene.error());

    sourceChain_.push_back(path);
    scene->setAssets(assetsOf(*scene));
    sourceChain_.pop_back();
    model::Asset asset = chainError_.empty()
                             ? makeSourceAsset(*scene, path)
                             : makeFallbackAsset(model::MediaType::Scene, {{}, {}, chainError_});
    for (const auto& [key, inner] : scene->assets()) {
        asset.externalFiles.push_back(key.path);
        asset.externalFiles.insert(asset.externalFiles.end(), inner.externalFiles.begin(),
                                   inner.externalFiles.end());
    }
    std::ranges::sort(asset.externalFiles);
    asset.externalFiles.erase(std::unique(asset.externalFiles.begin(), asset.externalFiles.end()),
                              asset.externalFiles.end());
    return asset;
}

model::Asset AssetLoader::load(const model::AssetKey& key) {
    if (key.media == model::MediaType::Scene)
        return loadSource(key.path);
    if (key.media == model::MediaType::Footage)
        return loadFootage(key.path);
    const std::vector<std::string> frames = key.media == model::MediaType::Image
                                                ? filesInSequence(key.path)
                                                : std::vector<std::string>();
    const bool isBuiltIn = key.media == model::MediaType::Font && key.path == "sans";
    const std::string path = isBuiltIn ? builtInFontPath : resolvePathCase(key.path);

    Hasher hasher;
    hasher.value(key.media).text(key.importOption).text(extensionOf(path)).value(frames.size());
    Result<std::string> bytes;
    for (std::size_t i = 0; i < std::clamp<std::size_t>(frames.size(), 1, maxFlipbookFrames); ++i) {
        bytes = readFile(frames.empty() ? path : frames[i], maxAssetBytes);
        if (!bytes)
            return makeFallbackAsset(key.media, bytes.error());
        hasher.text(*bytes);
    }

    // A model's external files are known only once it is parsed, and they depend on its folder.
    const std::uint64_t cacheKey =
        Hasher(hasher).text(isMeshFile(path) ? folderOf(path) : "").result();
    const auto hashWith = [&](const std::vector<std::string>& externalFiles) {
        return Hasher(hasher).value(contentHashOf(externalFiles)).result();
    };
    if (const auto known = assetsByContentHash_.find(cacheKey);
        known != assetsByContentHash_.end() &&
        known->second.contentHash == hashWith(known->second.externalFiles))
        return known->second;

    std::vector<std::string> externalFiles;
    const Result<model::Asset> decoded =
        frames.empty() ? decodeAsset(key, path, *bytes, externalFiles) : loadFlipbook(key.path);
    model::Asset asset = decoded ? *decoded : makeFallbackAsset(key.media, decoded.error());
    asset.externalFiles = externalFiles;
    asset.contentHash = hashWith(externalFiles);
    return decoded ? assetsByContentHash_[cacheKey] = asset : asset;
}

std::vector<Error> findPlaybackErrors(const model::DocumentPtr& document) {
    std::vector<Error> errors;
    for (const auto& [key, asset] : document->assets()) {
        if (!asset.readError.empty())
            errors.push_back({key.path, {}, asset.readError});
    }
    for (const model::SceneIssue& issue : sim::resolutionErrorsOf(*sim::resolveDocument(document)))
        errors.push_back(toSceneFileError(issue));
    return errors;
}

} // namespace ember::io
