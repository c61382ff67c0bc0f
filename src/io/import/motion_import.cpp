#include "io/import/motion_import.h"

#include "algo/rigs/gait.h"
#include "algo/rigs/humanoid_map.h"
#include "core/text.h"
#include "io/files/files.h"
#include "io/import/imported_values.h"
#include "model/object_edits.h"

#include <QFileInfo>
#include <fmt/format.h>

namespace ember::io {
namespace {

/// Sets the locomotion clips and the default clips. Returns the default clips' longest duration, in
/// seconds.
double addImportedClips(const rigs::Rig& rig, model::Object& character,
                        std::vector<std::string>& warnings) {
    double duration = 0;
    std::size_t clipCount = 0;
    std::vector<std::string> names(rig.clips.size());
    std::ranges::transform(rig.clips, names.begin(), &rigs::Clip::name);
    const rigs::GaitClips gaits = rigs::guessGaitClips(names);
    for (const auto& [key, name] : {std::pair("gaits.idle", gaits.idle),
                                    {"gaits.walk", gaits.walk},
                                    {"gaits.run", gaits.run}})
        setImportedProperty(character, key, name);

    for (const rigs::Clip* clip : compatibleClips(rig.clips)) {
        if (clipCount == model::maxListLength) {
            warnings.push_back(fmt::format(
                "a character plays at most {} clips, so {} and those after it are not started",
                model::maxListLength, inQuotes(clip->name)));
            break;
        }
        model::insertListEntry(character, *model::PropertyPath::find(character.kind(), "clips"));
        const std::string entry = fmt::format("clips.{}.", clipCount++);
        setImportedProperty(character, entry + "clip", clip->name);
        setImportedProperty(character, entry + "default", true);
        setImportedProperty(
            character, entry + "loop",
            !clip->name.empty() &&
                (clip->name == gaits.idle || clip->name == gaits.walk || clip->name == gaits.run));
        duration = std::max(duration, clip->duration);
    }
    return duration;
}

} // namespace

ImportResult importMotion(const model::Asset& asset, const std::string& path,
                          const model::KindRegistry& kinds, const ImportOptions& options) {
    const char* kind = asset.rig ? "character" : "markers";
    const QFileInfo file(QString::fromStdString(path));
    auto object = std::make_shared<model::Object>(kind, *kinds.find(kind));
    object->identity.name = file.completeBaseName().toStdString();
    setImportedProperty(*object, asset.rig ? "rig" : "file",
                        absolutePath(file.fileName().toStdString(), folderOf(path)));

    ImportResult imported;
    if (!asset.warning.empty())
        imported.warnings.push_back(asset.warning);

    const double duration = asset.rig ? addImportedClips(*asset.rig, *object, imported.warnings)
                                      : asset.markers->duration();
    double rate = asset.markers ? asset.markers->frameRate : 0;
    if (extensionOf(path) == "bvh" && duration > 0)
        rate = static_cast<double>(asset.rig->clips[0].channels[0].times->size() - 1) / duration;

    if (options.convertToYUpMetres && asset.rig) {
        const rigs::UprightTransform placement = rigs::uprightTransformOf(asset.rig->skeleton);
        setImportedProperty(*object, "model_scale", placement.scale);
        setImportedProperty(*object, "model_rotation", placement.eulerDegrees);
    } else if (options.convertToYUpMetres) {
        object->transform.scale = glm::dvec3(asset.markers->metresPerUnit);
        object->transform.rotation = glm::round(geometry::toEulerDegrees(geometry::fromToRotation(
                                         asset.markers->guessUpAxis(), {0, 1, 0}))) +
                                     0.0;
    }

    imported.document.setObjects({object});
    imported.document.modify(model::sceneId, [&](model::Object& scene) {
        if (rate > 0)
            setImportedNumber(scene, "fps", std::round(rate * 100) / 100);
        if (duration > 0)
            setImportedNumber(scene, "duration",
                              std::round((duration + (rate > 0 ? 1 / rate : 0)) * 1e4) / 1e4);
    });
    return imported;
}

} // namespace ember::io
