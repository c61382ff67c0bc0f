#include "export/fingerprint.h"

#include "core/hash.h"
#include "core/version.h"
#include "io/files/file_reference.h"
#include "io/files/scene_file.h"

namespace ember::exports {
namespace {

/// Clears the settings that do not affect any single image.
model::ExportSettings imageSettingsOf(model::ExportSettings settings) {
    settings.name.clear();
    settings.output.clear();
    if (settings.isImageSequence() && !settings.loop && !settings.fitCamera)
        settings.firstFrame = settings.lastFrame = 0;
    return settings;
}

} // namespace

std::uint64_t fingerprintOf(const ExportJob& job) {
    std::map<model::AssetKey, std::uint64_t> contents;
    for (const auto& [key, asset] : job.document->assets())
        contents[key] =
            asset.footage ? io::contentHashOf(io::resolveReference(key.path)) : asset.contentHash;

    Hasher hasher;
    const auto replacePathsByContents = [&](model::Object& object) {
        for (const auto& [propertyPath, key] : model::requiredAssetsOf(object))
            hasher.value(contents[key]);
        for (const model::PropertyPath& propertyPath :
             model::propertyPathsOfType(object, model::ValueType::File)) {
            if (propertyPath.property().namesFile(object.value(propertyPath).as<std::string>()))
                object.setValue(propertyPath, "/file");
        }
    };

    std::vector<model::ObjectPtr> objects;
    for (const model::ObjectPtr& object : job.document->objects()) {
        auto copy = std::make_shared<model::Object>(*object);
        replacePathsByContents(*copy);
        objects.push_back(std::move(copy));
    }
    model::Document normalized = *job.document;
    normalized.setObjects(std::move(objects));
    normalized.modify(model::sceneId, [&](model::Object& scene) {
        replacePathsByContents(scene);
        auto& settings = scene.stored<model::SceneSettings>();
        settings.exports = {imageSettingsOf(job.settings)};
        settings.previewStart = settings.previewEnd = 0;
    });
    return hasher.text(io::writeScene(normalized, "/")).text(programVersion()).result();
}

} // namespace ember::exports
