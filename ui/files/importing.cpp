#include "ui/files/importing.h"

#include "core/text.h"
#include "io/assets/footage_file.h"
#include "io/assets/image_file.h"
#include "io/files/files.h"
#include "io/import/import.h"
#include "io/models/model_file.h"
#include "kinds/all_kinds.h"
#include "ui/files/footage_files.h"
#include "ui/library/presets.h"
#include "ui/session/new_scene.h"
#include "ui/widgets/common_widgets.h"

#include <QFileDialog>
#include <QMimeDatabase>

namespace ember::ui {
namespace {

void importIntoSession(Session& session, QWidget& window, const QString& path,
                       const QString& scenePath, ImportMode mode = ImportMode::Whole) {
    // An embedded texture is extracted beside the scene, or else into the user's data folder.
    const QDir folder =
        scenePath.isEmpty() ? QDir(userDataFolder("textures")) : QFileInfo(scenePath).dir();
    folder.mkpath(".");
    const QString name = QFileInfo(path).completeBaseName();
    Result<io::ImportResult> imported =
        io::importFile(path.toStdString(), kinds::allKinds(),
                       {.textureStem = folder.filePath(name).toStdString(),
                        .convertToYUpMetres = true,
                        .keepsHierarchy = mode == ImportMode::Hierarchy,
                        .makesPaths = mode == ImportMode::Paths});
    if (!imported) {
        showError(&window, QObject::tr("The file could not be imported."),
                  imported.error().describe());
        return;
    }

    // An untouched scene also receives the imported camera and settings.
    const bool isModel =
        io::isMeshFile(path.toStdString()) || io::extensionOf(path.toStdString()) == "svg";
    const auto editSettings = [&](const auto& change) {
        imported->document.modify(model::sceneId, [&](model::Object& scene) {
            change(scene.stored<model::SceneSettings>());
        });
    };
    if (session.document().objects().empty() &&
        (session.document() == newScene() || session.document() == model::Document()) &&
        imported->document.scene() != model::Document().scene()) {
        editSettings([&](model::SceneSettings& settings) {
            settings.environment = session.settings().environment;
            settings.ambientOcclusion = session.settings().ambientOcclusion;
        });
        if (!session.edit(QObject::tr("Import"),
                          [&](model::Document& document) { document = imported->document; }))
            return;
        session.select({session.document().objects().front()->id});
    } else {
        // An effect's own camera is left out, but a model's cameras are part of it.
        if (isModel)
            editSettings([](model::SceneSettings& settings) { settings.camera.clear(); });
        addEffect(session, imported->document, name,
                  isModel ? glm::dvec3(0)
                          : -imported->document.objects().front()->transform.position);
    }

    QStringList lines;
    for (const std::string& warning : imported->warnings)
        lines.append(toSentence(QString::fromStdString(warning)));
    if (isModel)
        Q_EMIT session.statusMessage(lines.join(' '));
    else if (!lines.isEmpty())
        showError(&window, QObject::tr("The file was imported, with these differences."),
                  lines.join("\n\n").toStdString());
}

/// Whether it is an HDR or EXR image that is twice as wide as it is high.
bool isPanorama(const std::string& path) {
    if (io::extensionOf(path) != "hdr" && io::extensionOf(path) != "exr")
        return false;
    const Result<std::string> bytes = io::readFile(path, io::maxAssetBytes);
    const Result<image::LinearImage> image = bytes ? io::decodeHdrImage(*bytes) : bytes.error();
    return image && image->size.x == 2 * image->size.y;
}

void assignFileToSelection(Session& session, const QString& path, model::MediaType media) {
    model::ObjectIds candidates = session.selection();
    if (media != model::MediaType::Image)
        candidates.push_back(model::sceneId);
    std::vector<PropertyAssignment> assignments;
    for (const model::ObjectId& id : candidates) {
        const model::Object& object = session.document().at(id);
        const std::vector<model::PropertyPath> files =
            model::propertyPathsOfType(object, model::ValueType::File);
        const auto first =
            std::find_if(files.begin(), files.end(), [&](const model::PropertyPath& propertyPath) {
                const bool awaitsFootage =
                    media == model::MediaType::Image &&
                    propertyPath.property().media == model::MediaType::Footage &&
                    object.value(propertyPath) == model::Value("");
                // An optional image, such as a material's, is always a still.
                const bool needsStill = propertyPath.property().media == model::MediaType::Image &&
                                        propertyPath.property().isOption("");
                return (propertyPath.property().media == media || awaitsFootage) &&
                       object.applies(propertyPath.root()) &&
                       !(needsStill && io::isVideoFile(path.toStdString()));
            });
        if (first != files.end())
            assignments.push_back({id, *first, path.toStdString()});
    }
    if (assignments.empty() && media == model::MediaType::Image)
        return addFootage(session, path.toStdString());
    if (assignments.empty())
        Q_EMIT session.statusMessage(QObject::tr(
            "First select an object that can use this type of file, such as an emitter."));
    session.previewValues(assignments);
    session.commit(QObject::tr("Use a dropped file"));
}

QString importFilterFor(ImportMode mode) {
    if (mode == ImportMode::Paths)
        return QObject::tr("SVG drawings (*.svg)");
    std::vector<std::string> extensions =
        split("svg plist pex obj ply fbx gltf glb bvh trc c3d", ' ');
    if (mode == ImportMode::Whole) {
        for (const std::vector<std::string>& more : {io::imageExtensions(), io::videoExtensions(),
                                                     split("wav flac ogg mp3 aiff ttf otf", ' ')})
            extensions.insert(extensions.end(), more.begin(), more.end());
    }
    return fileFilter(QObject::tr("Files that can be imported"), extensions) +
           QObject::tr(";;All files (*)");
}

bool awaitsSvgFile(const model::Object& object) {
    return std::ranges::any_of(object.kind().properties, [&](const model::Property& property) {
        return property.media == model::MediaType::Svg &&
               object.value(model::PropertyPath(property)) == model::Value("");
    });
}

} // namespace

bool addFileToScene(Session& session, QWidget& window, const QString& path,
                    const QString& scenePath, const model::ObjectId& target) {
    const bool isEnvironment = isPanorama(path.toStdString());
    if (!isEnvironment && io::isImageFile(path.toStdString()) &&
        session.document().findReferenced(target))
        session.select({target});

    const QString type = QMimeDatabase().mimeTypeForFile(path).name();
    if (io::extensionOf(path.toStdString()) == "svg" &&
        awaitsSvgFile(session.document().at(session.focus().object)))
        assignFileToSelection(session, path, model::MediaType::Svg);
    else if (QFileInfo(path).isDir())
        addFootage(session, path.toStdString());
    else if (io::isImportable(path.toStdString()))
        importIntoSession(session, window, path, scenePath);
    else if (isEnvironment)
        assignFileToSelection(session, path, model::MediaType::Environment);
    else if (type.startsWith("image/") || io::isImageFile(path.toStdString()) ||
             io::isVideoFile(path.toStdString()))
        assignFileToSelection(session, path, model::MediaType::Image);
    else if (type.startsWith("audio/"))
        assignFileToSelection(session, path, model::MediaType::Sound);
    else if (type.startsWith("font/"))
        assignFileToSelection(session, path, model::MediaType::Font);
    else
        return false;
    return true;
}

void chooseAndImport(Session& session, QWidget& window, const QString& scenePath, ImportMode mode) {
    const QString path = QFileDialog::getOpenFileName(&window, QObject::tr("Import a file"), {},
                                                      importFilterFor(mode));
    if (!path.isEmpty() &&
        !(mode == ImportMode::Whole && addFileToScene(session, window, path, scenePath, {})))
        importIntoSession(session, window, path, scenePath, mode);
}

} // namespace ember::ui
