#include "export/fingerprint.h"

#include "core/hash.h"
#include "core/version.h"
#include "io/files/file_reference.h"
#include "io/files/scene_file.h"

namespace ember {
namespace {

/// Clears the settings that do not affect any single image.
ExportSettings pictureSettingsOf(ExportSettings settings) {
    settings.name.clear();
    settings.output.clear();
    if (settings.isFrames() && !settings.loop && !settings.fit)
        settings.firstFrame = settings.lastFrame = 0;
    return settings;
}

} // namespace

std::uint64_t fingerprintOf(const ExportJob& job) {
    std::map<AssetKey, std::uint64_t> contents;
    for (const auto& [key, asset] : job.document->assets())
        contents[key] = asset.footage ? contentHashOf(filesOf(key.path)) : asset.contentHash;

    Hasher hasher;
    const auto replacePathsByContents = [&](Object& object) {
        for (const auto& [slot, key] : assetsOf(object))
            hasher.value(contents[key]);
        for (const Slot& slot : slotsOfType(object, ValueType::File)) {
            if (!slot.property().isOption(object.value(slot).as<std::string>()))
                object.setValue(slot, "/file");
        }
    };

    std::vector<ObjectPtr> objects;
    for (const ObjectPtr& object : job.document->objects()) {
        auto copy = std::make_shared<Object>(*object);
        replacePathsByContents(*copy);
        objects.push_back(std::move(copy));
    }
    Document described = *job.document;
    described.setObjects(std::move(objects));
    described.modify(sceneId, [&](Object& scene) {
        replacePathsByContents(scene);
        auto& settings = scene.stored<SceneSettings>();
        settings.exports = {pictureSettingsOf(job.settings)};
        settings.previewStart = settings.previewEnd = 0;
    });
    return hasher.text(writeScene(described, "/")).text(programVersion()).result();
}

} // namespace ember
