#include "ui/files/scene_file_controller.h"

#include "io/files/collect.h"
#include "io/files/files.h"
#include "io/files/scene_file.h"
#include "kinds/all_kinds.h"
#include "ui/files/importing.h"
#include "ui/files/scene_locations.h"
#include "ui/session/new_scene.h"
#include "ui/widgets/common_widgets.h"
#include "ui/window/unkeyed_change_banner.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>
#include <fmt/format.h>

namespace ember::ui {
namespace {

constexpr int maxRecentFiles = 10;
const char* const recentFilesSettingsKey = "recentFiles";

QString sceneFileFilter() {
    return QObject::tr(
        "Emberline scenes (*.ember.json);;JSON files (*.json);;Backups (*.bak);;All files (*)");
}

void addRecentFile(const QString& path) {
    QStringList paths = SceneFileController::recentFiles();
    paths.removeAll(path);
    paths.prepend(path);
    QSettings().setValue(recentFilesSettingsKey, paths.mid(0, maxRecentFiles));
}

/// Returns the index of the chosen answer, or nothing for Cancel. The first answer is the default.
std::optional<qsizetype> promptForChoice(QWidget& window, const QString& question,
                                         const QStringList& answers) {
    QMessageBox box(QMessageBox::NoIcon, "Emberline", question, QMessageBox::Cancel, &window);
    box.setTextFormat(Qt::PlainText);
    QList<QAbstractButton*> buttons;
    for (const QString& answer : answers)
        buttons.append(box.addButton(answer, QMessageBox::AcceptRole));
    box.setDefaultButton(static_cast<QPushButton*>(buttons.front()));
    box.exec();
    return buttons.contains(box.clickedButton())
               ? std::optional(buttons.indexOf(box.clickedButton()))
               : std::nullopt;
}

} // namespace

SceneFileController::SceneFileController(Session& session, CommandRegistry& commands,
                                         QWidget& window)
    : session_(session), window_(window), banner_(new Banner(&window)),
      sourceBanner_(new Banner(&window)), saved_(session.committedDocument()),
      assetWatcher_(session) {
    session.setFolderSource(
        [this] { return path_.isEmpty() ? userDataFolder("textures").toStdString() : folder(); });
    commands.add("File", {tr("New"), {"Ctrl+N"}, [this] {
                              if (maybeSave())
                                  replaceScene(newScene(), {});
                          }});
    commands.add("File", {tr("Open…"), {"Ctrl+O"}, [this] { chooseAndOpen(); }});

    QMenu& recentMenu = commands.menu("File/Open recent");
    connect(&recentMenu, &QMenu::aboutToShow, this,
            [this, &recentMenu] { populateRecentMenu(recentMenu); });
    for (const SceneEntry& example : bundledScenes("examples"))
        commands.add("File/Examples",
                     {example.title, {}, [=, this] { openWithPrompt(example.path); }});
    commands.add("File", {tr("Recover unsaved work…"), {}, [this] {
                              if (Autosave::findRecoveryFiles().empty())
                                  Q_EMIT session_.statusMessage(tr("There is nothing to recover."));
                              offerRecovery();
                          }});
    commands.add("File", {tr("Import…"), {"Ctrl+I"}, [this] {
                              chooseAndImport(session_, window_, path_, ImportMode::Whole);
                          }});
    commands.add("File", {tr("Import as hierarchy…"), {}, [this] {
                              chooseAndImport(session_, window_, path_, ImportMode::Hierarchy);
                          }});
    commands.add("File", {tr("Import SVG as paths…"), {}, [this] {
                              chooseAndImport(session_, window_, path_, ImportMode::Paths);
                          }});

    commands.menu("File").addSeparator();
    commands.add("File", {tr("Save"), {"Ctrl+S"}, [this] { save(); }});
    commands.add("File", {tr("Save as…"), {"Ctrl+Shift+S"}, [this] { saveAs(); }});
    commands.add("File", {tr("Collect into a folder…"), {}, [this] { collectIntoFolder(); }});

    connect(&session, &Session::sourceFileRequested, this, &SceneFileController::openSource,
            Qt::QueuedConnection);
    connect(&sceneWatcher_, &SceneWatcher::stateChanged, this,
            &SceneFileController::onFileStateChanged);
    connect(&autosave_, &Autosave::failed, this, [this](const QString& cause) {
        Q_EMIT session_.statusMessage(tr("Autosave has failed, so save soon. %1").arg(cause));
    });
    connect(&session, &Session::changed, this, [this](Session::Changes changes) {
        if (changes & Session::Edited)
            updateTitleAndAutosave();
    });
    updateTitleAndAutosave();
}

QStringList SceneFileController::recentFiles() {
    return QSettings().value(recentFilesSettingsKey).toStringList();
}

std::string SceneFileController::folder() const {
    return io::folderOf(path_.isEmpty() ? "./scene" : path_.toStdString());
}

QString SceneFileController::title() const {
    const QString name = path_.isEmpty() ? templateName_ : sceneNameOf(path_);
    return name.isEmpty() ? tr("untitled") : name;
}

bool SceneFileController::isModified() const {
    return differsFromFile() || !session_.history().committedUnkeyed().empty();
}

bool SceneFileController::differsFromFile() const {
    return !saved_ || fileState_ == SceneWatcher::State::Missing ||
           *session_.history().committed() != *saved_;
}

Result<> SceneFileController::open(const QString& path) {
    Result<model::Document> document = io::loadScene(path.toStdString(), kinds::allKinds());
    if (!document)
        return document.error();
    replaceScene(std::move(*document), QFileInfo(path).absoluteFilePath());
    return {};
}

void SceneFileController::openWithPrompt(const QString& path) {
    if (!maybeSave())
        return;
    if (const Result<> opened = open(path); !opened)
        showError(&window_, tr("The scene could not be opened."), opened.error().describe());
}

void SceneFileController::openSource(const QString& path) {
    if (!maybeSave())
        return;
    const QString previous = path_;
    if (const Result<> opened = open(path); !opened)
        showError(&window_, tr("The source could not be opened."), opened.error().describe());
    else if (!previous.isEmpty())
        sourceBanner_->prompt(
            tr("This scene is a source of %1. Save it to update the instances.")
                .arg(sceneNameOf(previous)),
            {{tr("Back to %1").arg(escapeMenuText(sceneNameOf(previous).toStdString())),
              [=, this] { openWithPrompt(previous); }}});
}

void SceneFileController::handleDroppedFile(const QString& path, const model::ObjectId& target) {
    if (!addFileToScene(session_, window_, path, path_, target))
        openWithPrompt(path);
}

void SceneFileController::offerRecovery() {
    for (const Autosave::RecoveryFile& recoveryFile : Autosave::findRecoveryFiles()) {
        const QString scene = recoveryFile.scenePath.isEmpty() ? tr("a scene that was never saved")
                                                               : recoveryFile.scenePath;
        QMessageBox box(
            QMessageBox::NoIcon, "Emberline",
            tr("Emberline stopped with unsaved changes to %1.\n\nIt has a copy from %2.")
                .arg(scene, QLocale().toString(recoveryFile.time, QLocale::ShortFormat)),
            {}, &window_);
        box.setTextFormat(Qt::PlainText);
        box.setDefaultButton(box.addButton(tr("Recover"), QMessageBox::AcceptRole));
        box.setEscapeButton(box.addButton(tr("Later"), QMessageBox::RejectRole));
        box.addButton(tr("Discard"), QMessageBox::DestructiveRole);
        box.exec();
        if (box.buttonRole(box.clickedButton()) == QMessageBox::AcceptRole)
            return recover(recoveryFile);
        if (box.buttonRole(box.clickedButton()) == QMessageBox::DestructiveRole)
            Autosave::remove(recoveryFile);
    }
}

void SceneFileController::recover(const Autosave::RecoveryFile& recoveryFile) {
    const Result<model::Document> copy =
        io::loadScene(recoveryFile.path.toStdString(), kinds::allKinds());
    if (!copy)
        return showError(&window_, tr("The copy could not be opened."), copy.error().describe());
    if (!maybeSave())
        return;
    replaceScene(*copy, recoveryFile.scenePath);
    autosave_.adopt(recoveryFile);
    setSaved(nullptr);
    if (QFileInfo(recoveryFile.scenePath).lastModified() > recoveryFile.time)
        onFileStateChanged(SceneWatcher::State::Changed);
}

void SceneFileController::onFileStateChanged(SceneWatcher::State state) {
    const QString name = QFileInfo(path_).fileName();
    fileState_ = state;
    updateTitleAndAutosave();
    if (state == SceneWatcher::State::Unchanged) {
        banner_->hide();
    } else if (state == SceneWatcher::State::Changed) {
        banner_->prompt(tr("%1 has changed on disk.").arg(name),
                        {{tr("Reload"), [this] { reload(); }},
                         {tr("Keep mine"), [this] { setSaved(nullptr); }}});
    } else {
        banner_->prompt(tr("%1 has been moved or deleted.").arg(name),
                        {{tr("Save it again"), [this] { save(); }}, {tr("Dismiss"), [] {}}});
    }
}

void SceneFileController::reload() {
    const Result<model::Document> loaded = io::loadScene(path_.toStdString(), kinds::allKinds());
    if (!loaded) {
        banner_->show();
        return showError(&window_, tr("The scene could not be reloaded."),
                         loaded.error().describe());
    }
    session_.edit(tr("Reload"), [&](model::Document& document) { document = *loaded; });
    setSaved(session_.history().committed());
}

bool SceneFileController::close() {
    if (!maybeSave())
        return false;
    autosave_.discard();
    return true;
}

bool SceneFileController::maybeSave() {
    if (!isModified())
        return true;

    QMessageBox box(QMessageBox::NoIcon, "Emberline", tr("Save the changes to “%1”?").arg(title()),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &window_);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(QMessageBox::Save);
    const int answer = box.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void SceneFileController::replaceScene(model::Document document, const QString& path) {
    // Examples and backups open as templates, with no path. Work must not be saved into a backup,
    // which the next save of its scene would replace.
    const bool isTemplate = path.startsWith(':') || path.endsWith(backupSuffix);
    path_ = isTemplate ? QString() : path;
    templateName_ = sceneNameOf(path);
    sourceBanner_->hide();
    if (!path_.isEmpty())
        addRecentFile(path_);
    saved_ = model::publish(document);
    session_.open(std::move(document));
    setSaved(session_.history().committed());
}

void SceneFileController::chooseAndOpen() {
    const QString path = QFileDialog::getOpenFileName(
        &window_, tr("Open a scene"), QFileInfo(recentFiles().value(0)).path(), sceneFileFilter());
    if (!path.isEmpty())
        openWithPrompt(path);
}

bool SceneFileController::save() {
    if (path_.isEmpty())
        return saveAs();

    sceneWatcher_.check();
    if (fileState_ == SceneWatcher::State::Changed) {
        const auto answer =
            promptForChoice(window_,
                            tr("%1 has changed on disk since it was opened or saved here. "
                               "Saving would replace those changes.")
                                .arg(QFileInfo(path_).fileName()),
                            {tr("Save as…"), tr("Overwrite")});
        if (answer != 1)
            return answer == 0 && saveAs();
    }
    return saveTo(path_);
}

/// A file cannot store an unkeyed change, so this offers to key it. Returns false on Cancel.
bool SceneFileController::resolveUnkeyedChanges() {
    const model::UnkeyedChanges changes = session_.history().committedUnkeyed();
    if (changes.empty())
        return true;
    const auto answer =
        promptForChoice(window_,
                        tr("The change to %1 is not keyed. Only a key can be saved.")
                            .arg(describeUnkeyedChanges(*session_.history().committed(), changes)),
                        {tr("Key and save"), tr("Save without it")});
    if (answer == 0)
        session_.insertKeysForChanges(changes);
    return answer.has_value();
}

bool SceneFileController::saveAs() {
    QFileDialog dialog(&window_, tr("Save the scene"),
                       path_.isEmpty() ? title() + sceneSuffix : path_, sceneFileFilter());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(sceneSuffix);
    return dialog.exec() == QDialog::Accepted && saveTo(dialog.selectedFiles().value(0));
}

void SceneFileController::collectIntoFolder() {
    const QString chosen = QFileDialog::getExistingDirectory(
        &window_, tr("Copy the scene and its files to"), QString::fromStdString(folder()));
    if (chosen.isEmpty())
        return;
    const QString scene = QDir(chosen).filePath(title() + sceneSuffix);
    const auto missing =
        io::collectScene(*session_.committedDocument(), kinds::allKinds(), scene.toStdString());
    if (!missing)
        showError(&window_, tr("The scene was not collected."), missing.error().describe());
    else if (!missing->empty())
        showError(&window_, tr("The scene was collected, but not all of its files."),
                  fmt::format("{}", fmt::join(*missing, "\n")));
    else
        Q_EMIT session_.statusMessage(tr("Collected as %1").arg(scene));
}

bool SceneFileController::saveTo(const QString& path) {
    if (!resolveUnkeyedChanges())
        return false;
    const model::DocumentPtr document = session_.committedDocument();
    if (const Result<> written = io::saveScene(*document, path.toStdString()); !written) {
        showError(&window_, tr("The scene could not be saved. Any earlier file is unchanged."),
                  written.error().describe());
        return false;
    }
    path_ = path;
    addRecentFile(path);
    setSaved(document);

    Q_EMIT session_.statusMessage(tr("Saved %1").arg(path));
    return true;
}

void SceneFileController::setSaved(model::DocumentPtr document) {
    saved_ = std::move(document);
    fileState_ = SceneWatcher::State::Unchanged;
    banner_->hide();
    sceneWatcher_.watch(path_);
    updateTitleAndAutosave();
}

void SceneFileController::updateTitleAndAutosave() {
    window_.setWindowTitle(title().replace("[*]", "[*][*]") + "[*] – Emberline");
    window_.setWindowModified(isModified());
    if (differsFromFile())
        autosave_.schedule(session_.history().committed(), path_);
    else
        autosave_.discard();
}

void SceneFileController::populateRecentMenu(QMenu& menu) {
    menu.clear();
    for (const QString& path : recentFiles())
        menu.addAction(escapeMenuText(path.toStdString()), this,
                       [=, this] { openWithPrompt(path); });
    if (menu.isEmpty())
        menu.addAction(tr("Nothing yet"))->setEnabled(false);
}

} // namespace ember::ui
