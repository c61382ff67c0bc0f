#include "ui/files/scene_files.h"

#include "io/collect.h"
#include "io/files.h"
#include "io/flipbook_file.h"
#include "io/import.h"
#include "io/mesh_file.h"
#include "io/scene_file.h"
#include "kinds/all_kinds.h"
#include "ui/library/presets.h"
#include "ui/widgets/small_widgets.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QMimeDatabase>
#include <QSettings>
#include <QStandardPaths>
#include <fmt/format.h>

namespace ember {
namespace {

constexpr int mostRecentFiles = 10;
const char* const recentKey = "recentFiles";
const char* const sceneSuffix = ".ember.json";

QString sceneFilter() {
    return QObject::tr("Emberline scenes (*.json);;All files (*)");
}

QStringList recentFiles() {
    return QSettings().value(recentKey).toStringList();
}

void rememberRecent(const QString& path) {
    QStringList paths = recentFiles();
    paths.removeAll(path);
    paths.prepend(path);
    QSettings().setValue(recentKey, paths.mid(0, mostRecentFiles));
}

} // namespace

SceneFiles::SceneFiles(Session& session, Commands& commands, QWidget& window)
    : session_(session), window_(window), saved_(session.saveable()) {
    commands.add("File", {tr("New"), {"Ctrl+N"}, [this] {
                              if (mayClose())
                                  start({}, {});
                          }});
    commands.add("File", {tr("Open…"), {"Ctrl+O"}, [this] { chooseAndOpen(); }});

    QMenu& recent = commands.menu("File/Open recent");
    connect(&recent, &QMenu::aboutToShow, this, [this, &recent] { listRecent(recent); });
    for (const SceneEntry& example : bundledScenes("examples"))
        commands.add("File/Examples", {example.title, {}, [=, this] { openAsking(example.path); }});
    commands.add("File", {tr("Import…"), {"Ctrl+I"}, [this] { chooseAndImport(); }});

    commands.menu("File").addSeparator();
    commands.add("File", {tr("Save"), {"Ctrl+S"}, [this] { save(); }});
    commands.add("File", {tr("Save as…"), {"Ctrl+Shift+S"}, [this] { saveAs(); }});
    commands.add("File", {tr("Collect into a folder…"), {}, [this] { collect(); }});

    // A program that writes an image touches it several times; reload once it has gone quiet.
    reloadTimer_.setSingleShot(true);
    reloadTimer_.setInterval(150);
    connect(&reloadTimer_, &QTimer::timeout, &session, &Session::reloadAssets);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &reloadTimer_,
            qOverload<>(&QTimer::start));
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, &reloadTimer_,
            qOverload<>(&QTimer::start));
    connect(&session, &Session::changed, this, [this](Session::Changes changes) {
        if (changes & Session::Edited) {
            showTitle();
            watchAssets();
        }
    });
    showTitle();
}

std::string SceneFiles::folder() const {
    return folderOf(path_.isEmpty() ? "./scene" : path_.toStdString());
}

QString SceneFiles::title() const {
    const QString name = path_.isEmpty() ? exampleName_ : QFileInfo(path_).baseName();
    return name.isEmpty() ? tr("untitled") : name;
}

bool SceneFiles::isModified() const {
    return *session_.history().settled() != *saved_;
}

Result<> SceneFiles::open(const QString& path) {
    Result<Document> document = loadScene(path.toStdString(), allKinds());
    if (!document)
        return document.error();
    start(std::move(*document), QFileInfo(path).absoluteFilePath());
    return {};
}

void SceneFiles::openAsking(const QString& path) {
    if (!mayClose())
        return;
    if (const Result<> opened = open(path); !opened)
        showError(&window_, tr("The scene could not be opened."), opened.error().describe());
}

void SceneFiles::takeDropped(const QString& path) {
    const QString type = QMimeDatabase().mimeTypeForFile(path).name();
    if (isImportable(path.toStdString()))
        importInto(path);
    else if (type.startsWith("image/") || isVideoFile(path.toStdString()))
        giveToSelection(path, Media::Image);
    else if (type.startsWith("audio/"))
        giveToSelection(path, Media::Sound);
    else if (type.startsWith("font/"))
        giveToSelection(path, Media::Font);
    else
        openAsking(path);
}

void SceneFiles::chooseAndImport() {
    const QString path = QFileDialog::getOpenFileName(
        &window_, tr("Import an emitter or a mesh"), {},
        tr("Emitters and meshes (*.plist *.pex *.obj *.ply *.fbx *.gltf *.glb);;All files (*)"));
    if (!path.isEmpty())
        importInto(path);
}

void SceneFiles::importInto(const QString& path) {
    // An embedded texture must become a file: beside the scene, or in the artist's own data.
    const QDir folder =
        path_.isEmpty()
            ? QDir(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) +
                   "/emberline/textures")
            : QFileInfo(path_).dir();
    folder.mkpath(".");
    const QString name = QFileInfo(path).completeBaseName();
    const Result<Imported> imported =
        importFile(path.toStdString(), allKinds(), {folder.filePath(name).toStdString()});
    if (!imported) {
        showError(&window_, tr("The file could not be imported."), imported.error().describe());
        return;
    }

    // An empty scene takes the camera and the settings too.
    if (session_.document().objects().empty() && !imported->document.settings().camera.empty()) {
        session_.edit(tr("Import"), [&](Document& document) { document = imported->document; });
        session_.select({session_.document().objects().front()->id});
    } else {
        addEffect(session_, imported->document, name,
                  -imported->document.objects().front()->transform.position);
    }

    QStringList lines;
    for (const std::string& warning : imported->warnings)
        lines.append(QString::fromStdString(warning).replace(0, 1, QChar(warning[0]).toUpper()) +
                     '.');
    if (isMeshFile(path.toStdString()))
        Q_EMIT session_.notice(lines.join(' '));
    else if (!lines.isEmpty())
        showError(&window_, tr("It has been imported, with these differences."),
                  lines.join("\n\n").toStdString());
}

void SceneFiles::giveToSelection(const QString& path, Media media) {
    ObjectIds takers = session_.selection();
    takers.push_back(sceneId);
    std::vector<Assignment> assignments;
    for (const ObjectId& id : takers) {
        const Object& object = session_.document().at(id);
        const std::vector<Slot> files = slotsOfType(object, ValueType::File);
        const auto first = std::find_if(files.begin(), files.end(), [&](const Slot& slot) {
            return slot.property().media == media && object.applies(slot.root());
        });
        if (first != files.end())
            assignments.push_back({id, *first, path.toStdString()});
    }
    if (assignments.empty())
        Q_EMIT session_.notice(
            tr("First select an object that takes such a file, as an emitter does."));
    session_.previewValues(assignments);
    session_.commit(tr("Use a dropped file"));
}

bool SceneFiles::mayClose() {
    if (!isModified())
        return true;

    QMessageBox box(QMessageBox::NoIcon, "Emberline", tr("Save the changes to “%1”?").arg(title()),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &window_);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(QMessageBox::Save);
    const int answer = box.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void SceneFiles::start(Document document, const QString& path) {
    const bool isBundled = path.startsWith(':');
    path_ = isBundled ? QString() : path;
    exampleName_ = isBundled ? QFileInfo(path).baseName() : QString();
    if (!path_.isEmpty())
        rememberRecent(path_);
    saved_ = publish(document);
    session_.open(std::move(document));
}

void SceneFiles::chooseAndOpen() {
    const QString path = QFileDialog::getOpenFileName(
        &window_, tr("Open a scene"), QFileInfo(recentFiles().value(0)).path(), sceneFilter());
    if (!path.isEmpty())
        openAsking(path);
}

bool SceneFiles::save() {
    return path_.isEmpty() ? saveAs() : saveTo(path_);
}

bool SceneFiles::saveAs() {
    QFileDialog dialog(&window_, tr("Save the scene"),
                       path_.isEmpty() ? title() + sceneSuffix : path_, sceneFilter());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(sceneSuffix);
    return dialog.exec() == QDialog::Accepted && saveTo(dialog.selectedFiles().value(0));
}

void SceneFiles::collect() {
    const QString chosen = QFileDialog::getExistingDirectory(
        &window_, tr("Copy the scene and its files to"), QString::fromStdString(folder()));
    if (chosen.isEmpty())
        return;
    const QString scene = QDir(chosen).filePath(title() + sceneSuffix);
    const auto missing = collectScene(*session_.saveable(), scene.toStdString());
    if (!missing)
        showError(&window_, tr("The scene was not collected."), missing.error().describe());
    else if (!missing->empty())
        showError(&window_, tr("The scene was collected, but not all of its files."),
                  fmt::format("{}", fmt::join(*missing, "\n")));
    else
        Q_EMIT session_.notice(tr("Collected as %1").arg(scene));
}

bool SceneFiles::saveTo(const QString& path) {
    const DocumentPtr document = session_.saveable();
    if (const Result<> written = saveScene(*document, path.toStdString()); !written) {
        showError(&window_, tr("The scene could not be saved. Any earlier file is unchanged."),
                  written.error().describe());
        return false;
    }
    saved_ = document;
    path_ = path;
    rememberRecent(path);
    showTitle();
    Q_EMIT session_.notice(tr("Saved %1").arg(path));
    return true;
}

void SceneFiles::listRecent(QMenu& menu) {
    menu.clear();
    for (const QString& path : recentFiles())
        menu.addAction(menuText(path.toStdString()), this, [=, this] { openAsking(path); });
    if (menu.isEmpty())
        menu.addAction(tr("Nothing yet"))->setEnabled(false);
}

void SceneFiles::showTitle() {
    window_.setWindowTitle(title().replace("[*]", "[*][*]") + "[*] – Emberline");
    window_.setWindowModified(isModified());
}

void SceneFiles::watchAssets() {
    // For a missing file its folder is watched, so that the file is noticed when it appears.
    QStringList wanted;
    for (const auto& [key, asset] : session_.document().assets()) {
        const QFileInfo file(QString::fromStdString(matchCase(key.path)));
        if (key.path.starts_with('/') && QFileInfo::exists(file.path()))
            wanted.append(file.exists() ? file.filePath() : file.path());
    }

    const QStringList watched = watcher_.files() + watcher_.directories();
    for (const QString& path : watched) {
        if (!wanted.contains(path))
            watcher_.removePath(path);
    }
    for (const QString& path : wanted) {
        if (!watched.contains(path))
            watcher_.addPath(path);
    }
}

} // namespace ember
