#include "ui/library/presets.h"

#include "authoring/reparent.h"
#include "io/files/collect.h"
#include "sim/behaviour.h"

#include <QDir>
#include <QRegularExpression>

namespace ember {
namespace {

/// `ids`, their descendants, and every object that they reference, transitively, except as a
/// parent.
std::set<ObjectId> withAllNeeded(const Document& document, ObjectIds ids) {
    std::set<ObjectId> found;
    while (!ids.empty()) {
        for (const ObjectPtr& object : withDescendants(document, std::exchange(ids, {}))) {
            if (!found.insert(object->id).second)
                continue;
            for (const Slot& slot : slotsOfType(*object, ValueType::Reference)) {
                if (slot.path() != "parent" && object->value(slot) != Value(""))
                    ids.push_back(object->value(slot).as<std::string>());
            }
        }
    }
    return found;
}

bool actsOnAny(const Document& document, const Object& provider, const std::set<ObjectId>& ids) {
    return std::any_of(ids.begin(), ids.end(), [&](const ObjectId& id) {
        return std::any_of(allInfluences.begin(), allInfluences.end(),
                           [&](Influence influence) {
                               return actsOn(document, provider, document.at(id), influence);
                           });
    });
}

/// The selection and its dependencies, with the forces and colliders that act on them.
Document presetOf(const Session& session) {
    Document document = session.keyed();
    const std::set<ObjectId> effect = withAllNeeded(document, session.selection());
    ObjectIds wanted(effect.begin(), effect.end());
    ObjectIds stage;
    for (const ObjectPtr& object : document.objects()) {
        if (effect.contains(object->id) || !actsOnAny(document, *object, effect))
            continue;
        wanted.push_back(object->id);
        if (object->identity.parent.empty() && !isStage(*object))
            stage.push_back(object->id);
    }
    if (!document.settings().camera.empty())
        wanted.push_back(document.settings().camera);

    const std::set<ObjectId> kept = withAllNeeded(document, wanted);
    reparent(document, topmost(document, {kept.begin(), kept.end()}), {}, session.time());
    for (const ObjectId& id : stage)
        document.modify(id, [](Object& object) { object.identity.tags.push_back(stageTag); });
    ObjectIds others;
    for (const ObjectPtr& object : document.objects()) {
        if (!kept.contains(object->id))
            others.push_back(object->id);
    }
    removeObjects(document, others);

    SceneSettings settings = document.settings();
    settings.audio.clear();
    settings.markers.insert(
        settings.markers.begin(),
        {session.time() > 0 ? toSeconds(session.time()) : settings.duration / 2, "Thumbnail"});
    document.modify(sceneId, [&](Object& scene) { scene.settings = settings; });
    return document;
}

} // namespace

Result<std::vector<std::string>> saveOwnPreset(const Session& session, const QString& name) {
    const QDir folder(ownPresetFolder());
    folder.mkpath(".");
    QString stem = name.simplified().left(60).replace(QRegularExpression(R"([/\\]|^\.)"), "-");
    if (stem.isEmpty())
        stem = QObject::tr("Effect");

    QString path = folder.filePath(stem + sceneSuffix);
    for (int number = 2; QFileInfo::exists(path); ++number)
        path = folder.filePath(stem + ' ' + QString::number(number) + sceneSuffix);
    return collectScene(presetOf(session), path.toStdString(),
                        sceneNameOf(path).toStdString() + ".files");
}

} // namespace ember
