#include "ui/library/presets.h"

#include "authoring/effect_edits.h"
#include "authoring/isolation.h"
#include "io/files/scene_file.h"
#include "kinds/all_kinds.h"
#include "sim/behaviour.h"
#include "ui/session/new_scene.h"

#include <QSettings>

namespace ember::ui {
namespace {

/// Forces add up, so a preset's gravity or floor is left out where the scene has its own.
bool isMissingFromScene(const model::Document& document, const model::Object& object) {
    return sim::providesAnything(object) &&
           std::none_of(document.objects().begin(), document.objects().end(),
                        [&](const model::ObjectPtr& other) {
                            return &other->kind() == &object.kind() &&
                                   other->identity.parent.empty() && sim::providesAnything(*other);
                        });
}

void translateObject(model::Object& object, const glm::dvec3& offset) {
    if (object.transform.parentOffset != model::ParentOffset()) {
        object.transform.parentOffset.position += offset;
        return;
    }
    object.transform.position += offset;
    const model::PropertyPath position = *model::PropertyPath::find(object.kind(), "position");
    for (int axis = 0; axis < 3; ++axis) {
        if (const model::Track* track = object.track(position.child(axis).path())) {
            std::vector<curves::Key> keys = track->keys().toVector();
            for (curves::Key& key : keys)
                key.value.x += offset[axis];
            object.setTrack(position.child(axis), track->withKeys(std::move(keys)));
        }
    }
}

bool hasLight(const model::Document& document, const model::Object& object) {
    return static_cast<bool>(sim::presentWithoutState({document, object, 0}).light);
}

/// Also true for a scene with no objects.
bool hasOnlyCameras(const model::Document& document) {
    return std::ranges::all_of(document.objects(), [&](const model::ObjectPtr& object) {
        return static_cast<bool>(sim::presentWithoutState({document, *object, 0}).lens);
    });
}

std::vector<model::ObjectPtr> objectsToAdd(const model::Document& scene,
                                           const model::Document& effect,
                                           const glm::dvec3& offset) {
    const bool takesWholeStage = hasOnlyCameras(scene);
    std::vector<model::ObjectPtr> objects;
    for (const model::ObjectPtr& object : effect.objects()) {
        if (effect.settings().cameras().contains(object->id) ||
            (isStageObject(*object) && !takesWholeStage && !isMissingFromScene(scene, *object)))
            continue;
        auto copy = std::make_shared<model::Object>(*object);
        if (!isStageObject(*object) && copy->identity.parent.empty() &&
            copy->transform.followPath.empty())
            translateObject(*copy, offset);
        objects.push_back(std::move(copy));
    }
    return objects;
}

/// A glowing effect looks dull without bloom, so a scene with no bloom copies the effect's. Only an
/// empty scene also copies its lighting and background. Settings that the user changed are kept.
model::SceneSettings mergeLookSettings(const model::SceneSettings& effect,
                                       model::SceneSettings merged, bool isSceneEmpty,
                                       QStringList& copiedSettings) {
    const model::SceneSettings defaults;
    if (merged.bloom == 0 && merged.toneMap == model::ToneMap::None &&
        (effect.bloom > 0 || (isSceneEmpty && effect.toneMap != model::ToneMap::None))) {
        std::tie(merged.bloom, merged.bloomThreshold, merged.bloomSpread, merged.toneMap) =
            std::tie(effect.bloom, effect.bloomThreshold, effect.bloomSpread, effect.toneMap);
        copiedSettings << QObject::tr("bloom") << QObject::tr("tone mapping");
    }
    const auto copyIfDefault = [&](auto member, const QString& name) {
        if (isSceneEmpty && merged.*member == defaults.*member &&
            effect.*member != defaults.*member) {
            merged.*member = effect.*member;
            copiedSettings << name;
        }
    };
    // An effect's own lighting replaces the sky of a new scene.
    const bool hasOwnLighting =
        effect.environment != defaults.environment || effect.studioLight != defaults.studioLight;
    if (isSceneEmpty && hasOwnLighting && merged.environment != effect.environment &&
        (merged.environment == defaults.environment ||
         merged.environment == newScene().settings().environment)) {
        std::tie(merged.environment, merged.ambientOcclusion, merged.occlusionRadius) =
            std::tie(effect.environment, effect.ambientOcclusion, effect.occlusionRadius);
        copiedSettings << QObject::tr("environment");
    }
    copyIfDefault(&model::SceneSettings::studioLight, QObject::tr("default lighting"));
    copyIfDefault(&model::SceneSettings::exposure, QObject::tr("exposure"));
    copyIfDefault(&model::SceneSettings::background, QObject::tr("background"));
    return merged;
}

const char* const linksPresetsSettingsKey = "linksPresets";

/// Adds a built-in preset as a hidden source, with as much of its stage as a copy would get.
model::ObjectId addPresetSource(model::Document& document, const model::Document& preset,
                                const std::string& name) {
    model::ObjectIds effect =
        model::insertCopies(document, objectsToAdd(document, preset, glm::dvec3(0)));
    std::erase_if(effect,
                  [&](const model::ObjectId& id) { return isStageObject(document.at(id)); });
    model::ObjectId source = authoring::isolateObjects(document, effect, kinds::allKinds(), name);
    document.modify(source, [&](model::Object& group) {
        group.identity.name = name;
        group.identity.visible = false;
    });
    return source;
}

void linkPreset(Session& session, const model::Document& preset, const SceneEntry& entry,
                const glm::dvec3& offset) {
    const std::string sourceName = entry.title.toStdString() + " source";
    model::ObjectId instance;
    session.edit(QObject::tr("Link %1").arg(entry.title.toLower()), [&](model::Document& document) {
        QStringList copiedSettings;
        const model::SceneSettings settings = mergeLookSettings(
            preset.settings(), document.settings(), hasOnlyCameras(document), copiedSettings);
        document.modify(model::sceneId, [&](model::Object& scene) { scene.settings = settings; });

        std::string source = entry.path.toStdString();
        glm::dvec3 position = offset;
        if (entry.path.startsWith(':')) {
            const auto known =
                std::ranges::find_if(document.objects(), [&](const model::ObjectPtr& object) {
                    return object->identity.name == sourceName &&
                           object->kind().findTemplate(model::TemplateRole::Group);
                });
            source = known == document.objects().end()
                         ? addPresetSource(document, preset, sourceName)
                         : (*known)->id;
            position += document.at(source).transform.position;
        }
        instance =
            authoring::addInstance(document, kinds::allKinds(), source, entry.title.toStdString());
        document.modify(instance,
                        [&](model::Object& object) { object.transform.position = position; });
    });
    session.select({instance});
}

} // namespace

bool isStageObject(const model::Object& object) {
    return object.hasTag(model::stageTag);
}

QString presetKeywords(const SceneEntry& preset) {
    QStringList words{preset.title};
    if (const Result<model::Document> document =
            io::loadScene(preset.path.toStdString(), kinds::allKinds())) {
        for (const model::ObjectPtr& object : document->objects()) {
            for (const std::string& tag :
                 isStageObject(*object) ? std::vector<std::string>() : object->identity.tags)
                words.append(QString::fromStdString(tag));
        }
    }
    return words.join(' ');
}

void addEffect(Session& session, const model::Document& effect, const QString& title,
               const glm::dvec3& offset) {
    const model::Document before = session.keyedDocument();
    const std::vector<model::ObjectPtr> objects = objectsToAdd(before, effect, offset);
    QStringList copiedSettings;
    const model::SceneSettings settings = mergeLookSettings(effect.settings(), before.settings(),
                                                            hasOnlyCameras(before), copiedSettings);

    model::ObjectIds added;
    bool isIsolated = false;
    const auto add = [&](model::Document& document) {
        added = model::insertCopies(document, objects);
        document.modify(model::sceneId, [&](model::Object& scene) { scene.settings = settings; });
        isIsolated = authoring::additionsAffectExisting(before, document);
        if (isIsolated)
            added = {
                authoring::isolateObjects(document, added, kinds::allKinds(), title.toStdString())};
    };
    if (!session.edit(QObject::tr("Add %1").arg(title.toLower()), add))
        return;
    if (!added.empty())
        session.select({added.front()});

    QStringList lights;
    for (const model::ObjectPtr& object : objects) {
        if (hasLight(effect, effect.at(object->id)))
            lights << QString::fromStdString(object->displayName());
    }
    QStringList lines;
    if (!lights.isEmpty())
        lines
            << QObject::tr("The effect adds light to the whole scene: %1.").arg(lights.join(", "));
    if (!copiedSettings.isEmpty())
        lines << QObject::tr("Scene settings copied from the effect: %1.")
                     .arg(copiedSettings.join(", "));
    if (isIsolated)
        lines << QObject::tr(
            "It is isolated, so its forces and colliders do not affect other objects.");
    Q_EMIT session.statusMessage(lines.join(' '));
}

void addPreset(Session& session, const QString& path, const glm::dvec3& offset, bool links) {
    const Result<model::Document> preset = io::loadScene(path.toStdString(), kinds::allKinds());
    if (!preset)
        Q_EMIT session.statusMessage(QString::fromStdString(preset.error().describe()));
    else if (links)
        linkPreset(session, *preset, sceneEntryFor(path), offset);
    else
        addEffect(session, *preset, sceneEntryFor(path).title, offset);
}

bool linksPresets() {
    return QSettings().value(linksPresetsSettingsKey).toBool();
}

void setLinksPresets(bool links) {
    QSettings().setValue(linksPresetsSettingsKey, links);
}

} // namespace ember::ui
