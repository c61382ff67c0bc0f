#include "ui/library/presets.h"

#include "io/scene_file.h"
#include "kinds/all_kinds.h"
#include "sim/behaviour.h"

namespace ember {
namespace {

/// Forces add up, so a preset's gravity or floor is left out where the scene has its own.
bool isLackedBy(const Document& document, const Object& object) {
    return providesAnything(object) &&
           std::none_of(document.objects().begin(), document.objects().end(),
                        [&](const ObjectPtr& other) {
                            return &other->kind() == &object.kind() &&
                                   other->identity.parent.empty() && providesAnything(*other);
                        });
}

void shiftObject(Object& object, const glm::dvec3& shift) {
    object.transform.position += shift;
    const Slot position = *Slot::find(object.kind(), "position");
    for (int axis = 0; axis < 3; ++axis) {
        if (const Track* track = object.track(position.child(axis).path())) {
            std::vector<Key> keys = track->keys();
            for (Key& key : keys)
                key.value.x += shift[axis];
            object.setTrack(position.child(axis), track->withKeys(std::move(keys)));
        }
    }
}

} // namespace

bool isStage(const Object& object) {
    return object.hasTag(stageTag);
}

QString keywordsOf(const SceneEntry& preset) {
    QStringList words{preset.title};
    if (const Result<Document> document = loadScene(preset.path.toStdString(), allKinds())) {
        for (const ObjectPtr& object : document->objects()) {
            for (const std::string& tag :
                 isStage(*object) ? std::vector<std::string>() : object->identity.tags)
                words.append(QString::fromStdString(tag));
        }
    }
    return words.join(' ');
}

void addEffect(Session& session, const Document& effect, const QString& title,
               const glm::dvec3& shift) {
    std::vector<ObjectPtr> objects;
    for (const ObjectPtr& object : effect.objects()) {
        if (object->id == effect.settings().camera ||
            (isStage(*object) && !isLackedBy(session.document(), *object)))
            continue;
        auto copy = std::make_shared<Object>(*object);
        if (!isStage(*object) && copy->identity.parent.empty() && copy->transform.follow.empty())
            shiftObject(*copy, shift);
        objects.push_back(std::move(copy));
    }

    // An effect that was made to glow looks dull without, so a scene with no bloom takes it on.
    // Only an empty scene takes its lighting too.
    SceneSettings settings = session.settings();
    const bool takesGlow =
        settings.bloom == 0 && settings.toneMap == ToneMap::None && effect.settings().bloom > 0;
    const Finish own = settings;
    static_cast<Finish&>(settings) = effect.settings();
    if (!session.document().objects().empty())
        std::tie(settings.studioLight, settings.exposure) =
            std::pair(own.studioLight, own.exposure);

    ObjectIds added;
    session.edit(QObject::tr("Add %1").arg(title.toLower()), [&](Document& document) {
        added = insertCopies(document, objects);
        if (takesGlow)
            document.modify(sceneId, [&](Object& scene) { scene.settings = settings; });
    });
    if (!added.empty())
        session.select({added.front()});
    if (takesGlow)
        Q_EMIT session.notice(QObject::tr(
            "The scene has taken on this effect's bloom and tone map; see Scene settings."));
}

void addPreset(Session& session, const QString& path, const glm::dvec3& shift) {
    if (const Result<Document> preset = loadScene(path.toStdString(), allKinds()))
        addEffect(session, *preset, sceneEntryFor(path).title, shift);
    else
        Q_EMIT session.notice(QString::fromStdString(preset.error().describe()));
}

} // namespace ember
