#include "ui/library/presets.h"

#include "authoring/isolation.h"
#include "io/files/scene_file.h"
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
    if (object.transform.parentOffset != ParentOffset()) {
        object.transform.parentOffset.position += shift;
        return;
    }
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

bool hasLight(const Document& document, const Object& object) {
    return presentWithoutState({document, object, 0}).light.has_value();
}

/// Also true for a scene with no objects.
bool isEmpty(const Document& document) {
    return std::ranges::all_of(document.objects(), [&](const ObjectPtr& object) {
        return presentWithoutState({document, *object, 0}).lens.has_value();
    });
}

std::vector<ObjectPtr> objectsToAdd(const Document& scene, const Document& effect,
                                    const glm::dvec3& shift) {
    const bool takesWholeStage = isEmpty(scene);
    std::vector<ObjectPtr> objects;
    for (const ObjectPtr& object : effect.objects()) {
        if (object->id == effect.settings().camera ||
            (isStage(*object) && !takesWholeStage && !isLackedBy(scene, *object)))
            continue;
        auto copy = std::make_shared<Object>(*object);
        if (!isStage(*object) && copy->identity.parent.empty() && copy->transform.follow.empty())
            shiftObject(*copy, shift);
        objects.push_back(std::move(copy));
    }
    return objects;
}

/// A glowing effect looks dull without bloom, so a scene with no bloom copies the effect's. Only an
/// empty scene also copies its lighting and background. Settings that the user changed are kept.
SceneSettings withLookOf(const SceneSettings& effect, SceneSettings own, bool isEmpty,
                         QStringList& taken) {
    const SceneSettings usual;
    if (own.bloom == 0 && own.toneMap == ToneMap::None &&
        (effect.bloom > 0 || (isEmpty && effect.toneMap != ToneMap::None))) {
        std::tie(own.bloom, own.bloomThreshold, own.bloomSpread, own.toneMap) =
            std::tie(effect.bloom, effect.bloomThreshold, effect.bloomSpread, effect.toneMap);
        taken << QObject::tr("bloom") << QObject::tr("tone map");
    }
    const auto take = [&](auto member, const QString& name) {
        if (isEmpty && own.*member == usual.*member && effect.*member != usual.*member) {
            own.*member = effect.*member;
            taken << name;
        }
    };
    take(&SceneSettings::studioLight, QObject::tr("studio light"));
    take(&SceneSettings::exposure, QObject::tr("exposure"));
    take(&SceneSettings::background, QObject::tr("background"));
    return own;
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
    const Document before = session.keyed();
    const std::vector<ObjectPtr> objects = objectsToAdd(before, effect, shift);
    QStringList taken;
    const SceneSettings settings =
        withLookOf(effect.settings(), before.settings(), isEmpty(before), taken);

    ObjectIds added;
    bool isIsolated = false;
    session.edit(QObject::tr("Add %1").arg(title.toLower()), [&](Document& document) {
        added = insertCopies(document, objects);
        document.modify(sceneId, [&](Object& scene) { scene.settings = settings; });
        isIsolated = disturbs(before, document);
        if (isIsolated)
            added = {isolate(document, added, allKinds(), title.toStdString())};
    });
    if (!added.empty())
        session.select({added.front()});

    QStringList lights;
    for (const ObjectPtr& object : objects) {
        if (hasLight(effect, effect.at(object->id)))
            lights << QString::fromStdString(object->displayName());
    }
    QStringList lines;
    if (!lights.isEmpty())
        lines
            << QObject::tr("The effect adds light to the whole scene: %1.").arg(lights.join(", "));
    if (!taken.isEmpty())
        lines << QObject::tr("Scene settings copied from the effect: %1.").arg(taken.join(", "));
    if (isIsolated)
        lines << QObject::tr(
            "It is isolated, so its forces and colliders do not affect other objects.");
    Q_EMIT session.notice(lines.join(' '));
}

void addPreset(Session& session, const QString& path, const glm::dvec3& shift) {
    if (const Result<Document> preset = loadScene(path.toStdString(), allKinds()))
        addEffect(session, *preset, sceneEntryFor(path).title, shift);
    else
        Q_EMIT session.notice(QString::fromStdString(preset.error().describe()));
}

} // namespace ember
