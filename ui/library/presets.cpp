#include "ui/library/presets.h"

#include "core/text.h"
#include "io/scene_file.h"
#include "kinds/all_kinds.h"
#include "sim/behaviour.h"
#include "sim/reparent.h"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

namespace ember {
namespace {

const QString presetSuffix = ".ember.json";
const std::string stageTag = "stage";

QString titleOf(const QFileInfo& file) {
    QString name = file.fileName().chopped(presetSuffix.size());
    return file.filePath().startsWith(':')
               ? QString::fromStdString(labelFor(name.replace('-', ' ').toStdString()))
               : name;
}

std::vector<SceneEntry> scenesIn(const QDir& folder) {
    std::vector<SceneEntry> scenes;
    for (const QFileInfo& file :
         folder.entryInfoList({'*' + presetSuffix}, QDir::Files, QDir::Name))
        scenes.push_back({titleOf(file), file.filePath()});
    return scenes;
}

bool isStage(const Object& object) {
    const std::vector<std::string>& tags = object.identity.tags;
    return std::find(tags.begin(), tags.end(), stageTag) != tags.end();
}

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

/// `ids`, what lies under them, and whatever any of that refers to but its parent.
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
        return std::any_of(allCapabilities.begin(), allCapabilities.end(),
                           [&](Capability capability) {
                               return actsOn(document, provider, document.at(id), capability);
                           });
    });
}

/// The selection and what it needs, with the forces and colliders that act on it.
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

std::vector<SceneEntry> bundledScenes(const QString& folder) {
    return scenesIn(":/" + folder);
}

QString ownPresetFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) +
           "/emberline/presets";
}

std::vector<SceneEntry> ownPresets() {
    return scenesIn(ownPresetFolder());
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
        addEffect(session, *preset, titleOf(QFileInfo(path)), shift);
    else
        Q_EMIT session.notice(QString::fromStdString(preset.error().describe()));
}

Result<> saveOwnPreset(const Session& session, const QString& name) {
    const QDir folder(ownPresetFolder());
    folder.mkpath(".");
    QString stem = name.simplified().left(60).replace(QRegularExpression(R"([/\\]|^\.)"), "-");
    if (stem.isEmpty())
        stem = QObject::tr("Effect");

    QString path = folder.filePath(stem + presetSuffix);
    for (int number = 2; QFileInfo::exists(path); ++number)
        path = folder.filePath(stem + ' ' + QString::number(number) + presetSuffix);
    return saveScene(presetOf(session), path.toStdString());
}

} // namespace ember
