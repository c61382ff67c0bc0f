#include "io/import/motion_import.h"

#include "algo/rigs/anatomy.h"
#include "io/files/files.h"
#include "model/object_edits.h"

#include <QFileInfo>
#include <fmt/format.h>

#include <set>

namespace ember {
namespace {

void setPath(Object& object, const std::string& path, const Value& value) {
    object.setValue(*Slot::find(object.kind(), path), value);
}

/// Adds the first clip, and each later clip that animates no channel of a clip already added.
/// Returns the longest duration, in seconds.
double playClips(const Rig& rig, Object& character) {
    std::set<std::pair<ClipChannel::Drives, std::size_t>> moved;
    double duration = 0;
    std::size_t played = 0;
    for (const Clip& clip : rig.clips) {
        const auto isTaken = [&](const ClipChannel& channel) {
            return moved.contains({channel.drives, channel.index});
        };
        if (std::any_of(clip.channels.begin(), clip.channels.end(), isTaken) ||
            !insertListEntry(character, *Slot::find(character.kind(), "clips")))
            continue;
        for (const ClipChannel& channel : clip.channels)
            moved.emplace(channel.drives, channel.index);
        setPath(character, fmt::format("clips.{}.clip", played++), clip.name);
        duration = std::max(duration, clip.duration);
    }
    return duration;
}

} // namespace

Imported importMotion(const Asset& asset, const std::string& path, const Registry& kinds,
                      const ImportOptions& options) {
    const char* kind = asset.rig ? "character" : "markers";
    const QFileInfo file(QString::fromStdString(path));
    auto object = std::make_shared<Object>(kind, *kinds.find(kind));
    object->identity.name = file.completeBaseName().toStdString();
    setPath(*object, asset.rig ? "rig" : "file",
            absolutePath(file.fileName().toStdString(), folderOf(path)));

    const double duration = asset.rig ? playClips(*asset.rig, *object) : asset.markers->duration();
    double rate = asset.markers ? asset.markers->rate : 0;
    if (extensionOf(path) == "bvh" && duration > 0)
        rate = static_cast<double>(asset.rig->clips[0].channels[0].times->size() - 1) / duration;

    if (options.upright && asset.rig) {
        const Placement placement = uprightPlacementOf(asset.rig->skeleton);
        setPath(*object, "model_scale", placement.scale);
        setPath(*object, "model_rotation", placement.degrees);
    } else if (options.upright) {
        object->transform.scale = glm::dvec3(asset.markers->metresPerUnit);
        object->transform.rotation =
            glm::round(toEulerDegrees(turnBetween(asset.markers->likelyUp(), {0, 1, 0}))) + 0.0;
    }

    Imported imported;
    if (!asset.problem.empty())
        imported.warnings.push_back(asset.problem);
    imported.document.setObjects({object});
    imported.document.modify(sceneId, [&](Object& scene) {
        const auto set = [&](const char* key, double number) {
            setPath(scene, key, findProperty(scene.kind().properties, key)->limited(number));
        };
        if (rate > 0)
            set("fps", std::round(rate * 100) / 100);
        if (duration > 0)
            set("duration", std::round((duration + (rate > 0 ? 1 / rate : 0)) * 1e4) / 1e4);
    });
    return imported;
}

} // namespace ember
