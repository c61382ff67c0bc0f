#include "ui/files/importing.h"

#include "io/assets/footage_file.h"
#include "io/assets/image_file.h"
#include "io/assets/mesh_file.h"
#include "io/import/import.h"
#include "kinds/all_kinds.h"
#include "ui/files/footage_files.h"
#include "ui/library/presets.h"
#include "ui/widgets/small_widgets.h"

#include <QFileDialog>
#include <QMimeDatabase>

namespace ember {
namespace {

void importInto(Session& session, QWidget& window, const QString& path, const QString& scenePath) {
    // An embedded texture is extracted beside the scene, or else into the user's data folder.
    const QDir folder =
        scenePath.isEmpty() ? QDir(dataFolder("textures")) : QFileInfo(scenePath).dir();
    folder.mkpath(".");
    const QString name = QFileInfo(path).completeBaseName();
    const Result<Imported> imported =
        importFile(path.toStdString(), allKinds(),
                   {.textureStem = folder.filePath(name).toStdString(), .upright = true});
    if (!imported) {
        showError(&window, QObject::tr("The file could not be imported."),
                  imported.error().describe());
        return;
    }

    // An untouched scene also receives the imported camera and settings.
    if (session.document() == Document() && imported->document.scene() != Document().scene()) {
        session.edit(QObject::tr("Import"),
                     [&](Document& document) { document = imported->document; });
        session.select({session.document().objects().front()->id});
    } else {
        addEffect(session, imported->document, name,
                  -imported->document.objects().front()->transform.position);
    }

    QStringList lines;
    for (const std::string& warning : imported->warnings)
        lines.append(QString::fromStdString(warning).replace(0, 1, QChar(warning[0]).toUpper()) +
                     '.');
    if (isMeshFile(path.toStdString()))
        Q_EMIT session.notice(lines.join(' '));
    else if (!lines.isEmpty())
        showError(&window, QObject::tr("The file was imported, with these differences."),
                  lines.join("\n\n").toStdString());
}

void giveToSelection(Session& session, const QString& path, Media media) {
    ObjectIds takers = session.selection();
    takers.push_back(sceneId);
    std::vector<Assignment> assignments;
    for (const ObjectId& id : takers) {
        const Object& object = session.document().at(id);
        const std::vector<Slot> files = slotsOfType(object, ValueType::File);
        const auto first = std::find_if(files.begin(), files.end(), [&](const Slot& slot) {
            const bool awaitsFootage = media == Media::Image &&
                                       slot.property().media == Media::Footage &&
                                       object.value(slot) == Value("");
            return (slot.property().media == media || awaitsFootage) && object.applies(slot.root());
        });
        if (first != files.end())
            assignments.push_back({id, *first, path.toStdString()});
    }
    if (assignments.empty() && media == Media::Image)
        return addFootage(session, path.toStdString());
    if (assignments.empty())
        Q_EMIT session.notice(QObject::tr(
            "First select an object that can use this type of file, such as an emitter."));
    session.previewValues(assignments);
    session.commit(QObject::tr("Use a dropped file"));
}

} // namespace

bool takeIntoScene(Session& session, QWidget& window, const QString& path,
                   const QString& scenePath) {
    const QString type = QMimeDatabase().mimeTypeForFile(path).name();
    if (QFileInfo(path).isDir())
        addFootage(session, path.toStdString());
    else if (isImportable(path.toStdString()))
        importInto(session, window, path, scenePath);
    else if (type.startsWith("image/") || isImageFile(path.toStdString()) ||
             isVideoFile(path.toStdString()))
        giveToSelection(session, path, Media::Image);
    else if (type.startsWith("audio/"))
        giveToSelection(session, path, Media::Sound);
    else if (type.startsWith("font/"))
        giveToSelection(session, path, Media::Font);
    else
        return false;
    return true;
}

void chooseAndImport(Session& session, QWidget& window, const QString& scenePath) {
    const QString path = QFileDialog::getOpenFileName(
        &window, QObject::tr("Import an emitter, a mesh, a rig or motion capture"), {},
        QObject::tr(
            "Files that can be imported (*.plist *.pex *.obj *.ply *.fbx *.gltf *.glb *.bvh *.trc "
            "*.c3d);;All files (*)"));
    if (!path.isEmpty())
        importInto(session, window, path, scenePath);
}

} // namespace ember
