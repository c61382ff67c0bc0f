#include "ui/library/presets.h"

#include "authoring/reparent.h"
#include "core/os/file_system.h"
#include "io/files/collect.h"
#include "kinds/all_kinds.h"
#include "model/named_objects.h"
#include "sim/behaviour.h"

#include <QDir>

namespace ember::ui {
namespace {

constexpr qsizetype maxPresetNameLength = 60;

/// `ids`, their descendants, and every object that they reference, transitively, except as a
/// parent.
std::set<model::ObjectId> withObjectDependencies(const model::Document& document,
                                                 model::ObjectIds ids) {
    std::set<model::ObjectId> found;
    while (!ids.empty()) {
        for (const model::ObjectPtr& object :
             model::withDescendants(document, std::exchange(ids, {}))) {
            if (!found.insert(object->id).second)
                continue;
            std::ranges::move(model::objectsReadByDrivers(document, *object),
                              std::back_inserter(ids));
            if (document.findReferenced(model::sourceOf(*object)))
                ids.push_back(model::sourceOf(*object));
            for (const model::PropertyPath& propertyPath :
                 model::propertyPathsOfType(*object, model::ValueType::Reference)) {
                if (propertyPath.path() != "parent" &&
                    object->value(propertyPath) != model::Value(""))
                    ids.push_back(object->value(propertyPath).as<std::string>());
            }
        }
    }
    return found;
}

bool actsOnAny(const model::Document& document, const model::Object& provider,
               const std::set<model::ObjectId>& ids) {
    return std::any_of(ids.begin(), ids.end(), [&](const model::ObjectId& id) {
        return std::any_of(sim::allInfluenceTypes.begin(), sim::allInfluenceTypes.end(),
                           [&](sim::InfluenceType influence) {
                               return sim::actsOn(document, provider, document.at(id), influence);
                           });
    });
}

/// The selection and its dependencies, with the forces and colliders that act on them.
model::Document buildPresetDocument(const Session& session) {
    model::Document document = session.keyedDocument();
    const std::set<model::ObjectId> effect = withObjectDependencies(document, session.selection());
    model::ObjectIds wanted(effect.begin(), effect.end());
    model::ObjectIds stage;
    for (const model::ObjectPtr& object : document.objects()) {
        if (effect.contains(object->id) || !actsOnAny(document, *object, effect))
            continue;
        wanted.push_back(object->id);
        if (object->identity.parent.empty() && !isStageObject(*object))
            stage.push_back(object->id);
    }
    std::ranges::copy(document.settings().cameras(), std::back_inserter(wanted));

    const std::set<model::ObjectId> kept = withObjectDependencies(document, wanted);
    authoring::reparent(document, model::topmostObjects(document, {kept.begin(), kept.end()}), {},
                        session.time());
    for (const model::ObjectId& id : stage)
        document.modify(
            id, [](model::Object& object) { object.identity.tags.push_back(model::stageTag); });
    model::ObjectIds others;
    for (const model::ObjectPtr& object : document.objects()) {
        if (!kept.contains(object->id))
            others.push_back(object->id);
    }
    model::removeObjects(document, others);

    model::SceneSettings settings = document.settings();
    settings.audio.clear();
    settings.markers.insert(
        settings.markers.begin(),
        {session.time() > 0 ? toSeconds(session.time()) : settings.duration / 2, "Thumbnail"});
    document.modify(model::sceneId, [&](model::Object& scene) { scene.settings = settings; });
    return document;
}

} // namespace

Result<std::vector<std::string>> saveUserPreset(const Session& session, const QString& name) {
    const QDir folder(userPresetFolder());
    folder.mkpath(".");
    QString stem = name.simplified().left(maxPresetNameLength);
    for (const char forbidden : forbiddenNameCharacters())
        stem.replace(QLatin1Char(forbidden), '-');
    if (stem.startsWith('.'))
        stem.front() = '-';
    if (stem.isEmpty())
        stem = QObject::tr("Effect");

    QString path = folder.filePath(stem + sceneSuffix);
    for (int number = 2; QFileInfo::exists(path); ++number)
        path = folder.filePath(stem + ' ' + QString::number(number) + sceneSuffix);
    return io::collectScene(buildPresetDocument(session), kinds::allKinds(), path.toStdString(),
                            sceneNameOf(path).toStdString() + ".files");
}

} // namespace ember::ui
