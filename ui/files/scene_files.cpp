#include "ui/files/scene_files.h"

#include "io/files/collect.h"
#include "io/files/files.h"
#include "io/files/scene_file.h"
#include "kinds/all_kinds.h"
#include "ui/files/importing.h"
#include "ui/files/scene_places.h"
#include "ui/widgets/small_widgets.h"
#include "ui/window/unkeyed_notice.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>
#include <fmt/format.h>

namespace ember {
namespace {

constexpr int mostRecentFiles = 10;
const char* const recentKey = "recentFiles";

QString sceneFilter() {
    return QObject::tr("Emberline scenes (*.json);;Backups (*.bak);;All files (*)");
}

void rememberRecent(const QString& path) {
    QStringList paths = SceneFiles::recent();
    paths.removeAll(path);
    paths.prepend(path);
    QSettings().setValue(recentKey, paths.mid(0, mostRecentFiles));
}

/// Returns the index of the chosen answer, or nothing for Cancel. The first answer is the default.
std::optional<qsizetype> askWhich(QWidget& window, const QString& question,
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

SceneFiles::SceneFiles(Session& session, Commands& commands, QWidget& window)
    : session_(session), window_(window), banner_(new Banner(&window)), saved_(session.saveable()),
      assetWatcher_(session) {
    commands.add("File", {tr("New"), {"Ctrl+N"}, [this] {
                              if (mayReplace())
                                  start({}, {});
                          }});
    commands.add("File", {tr("Open…"), {"Ctrl+O"}, [this] { chooseAndOpen(); }});

    QMenu& latest = commands.menu("File/Open recent");
    connect(&latest, &QMenu::aboutToShow, this, [this, &latest] { listRecent(latest); });
    for (const SceneEntry& example : bundledScenes("examples"))
        commands.add("File/Examples", {example.title, {}, [=, this] { openAsking(example.path); }});
    commands.add("File", {tr("Recover unsaved work…"), {}, [this] {
                              if (Autosave::leftovers().empty())
                                  Q_EMIT session_.notice(tr("There is nothing to recover."));
                              offerRecovery();
                          }});
    commands.add(
        "File", {tr("Import…"), {"Ctrl+I"}, [this] { chooseAndImport(session_, window_, path_); }});

    commands.menu("File").addSeparator();
    commands.add("File", {tr("Save"), {"Ctrl+S"}, [this] { save(); }});
    commands.add("File", {tr("Save as…"), {"Ctrl+Shift+S"}, [this] { saveAs(); }});
    commands.add("File", {tr("Collect into a folder…"), {}, [this] { collect(); }});

    connect(&sceneWatcher_, &SceneWatcher::became, this, &SceneFiles::tellOf);
    connect(&autosave_, &Autosave::failed, this, [this](const QString& cause) {
        Q_EMIT session_.notice(tr("Autosave has failed, so save soon. %1").arg(cause));
    });
    connect(&session, &Session::changed, this, [this](Session::Changes changes) {
        if (changes & Session::Edited)
            follow();
    });
    follow();
}

QStringList SceneFiles::recent() {
    return QSettings().value(recentKey).toStringList();
}

std::string SceneFiles::folder() const {
    return folderOf(path_.isEmpty() ? "./scene" : path_.toStdString());
}

QString SceneFiles::title() const {
    const QString name = path_.isEmpty() ? startName_ : sceneNameOf(path_);
    return name.isEmpty() ? tr("untitled") : name;
}

bool SceneFiles::isModified() const {
    return differsFromFile() || !session_.history().settledUnkeyed().empty();
}

bool SceneFiles::differsFromFile() const {
    return !saved_ || fileState_ == SceneWatcher::State::Gone ||
           *session_.history().settled() != *saved_;
}

Result<> SceneFiles::open(const QString& path) {
    Result<Document> document = loadScene(path.toStdString(), allKinds());
    if (!document)
        return document.error();
    start(std::move(*document), QFileInfo(path).absoluteFilePath());
    return {};
}

void SceneFiles::openAsking(const QString& path) {
    if (!mayReplace())
        return;
    if (const Result<> opened = open(path); !opened)
        showError(&window_, tr("The scene could not be opened."), opened.error().describe());
}

void SceneFiles::takeDropped(const QString& path) {
    if (!takeIntoScene(session_, window_, path, path_))
        openAsking(path);
}

void SceneFiles::offerRecovery() {
    for (const Autosave::Leftover& leftover : Autosave::leftovers()) {
        const QString scene =
            leftover.origin.isEmpty() ? tr("a scene that was never saved") : leftover.origin;
        QMessageBox box(
            QMessageBox::NoIcon, "Emberline",
            tr("Emberline stopped with unsaved changes to %1.\n\nIt has a copy from %2.")
                .arg(scene, QLocale().toString(leftover.time, QLocale::ShortFormat)),
            {}, &window_);
        box.setTextFormat(Qt::PlainText);
        box.setDefaultButton(box.addButton(tr("Recover"), QMessageBox::AcceptRole));
        box.setEscapeButton(box.addButton(tr("Later"), QMessageBox::RejectRole));
        box.addButton(tr("Discard"), QMessageBox::DestructiveRole);
        box.exec();
        if (box.buttonRole(box.clickedButton()) == QMessageBox::AcceptRole)
            return recover(leftover);
        if (box.buttonRole(box.clickedButton()) == QMessageBox::DestructiveRole)
            Autosave::remove(leftover);
    }
}

void SceneFiles::recover(const Autosave::Leftover& leftover) {
    const Result<Document> copy = loadScene(leftover.copy.toStdString(), allKinds());
    if (!copy)
        return showError(&window_, tr("The copy could not be opened."), copy.error().describe());
    if (!mayReplace())
        return;
    start(*copy, leftover.origin);
    autosave_.adopt(leftover);
    setSaved(nullptr);
    if (QFileInfo(leftover.origin).lastModified() > leftover.time)
        tellOf(SceneWatcher::State::Changed);
}

void SceneFiles::tellOf(SceneWatcher::State state) {
    const QString name = QFileInfo(path_).fileName();
    fileState_ = state;
    follow();
    if (state == SceneWatcher::State::AsKnown) {
        banner_->hide();
    } else if (state == SceneWatcher::State::Changed) {
        banner_->ask(tr("%1 has changed on disk.").arg(name),
                     {{tr("Reload"), [this] { reload(); }},
                      {tr("Keep mine"), [this] { setSaved(nullptr); }}});
    } else {
        banner_->ask(tr("%1 has been moved or deleted.").arg(name),
                     {{tr("Save it again"), [this] { save(); }}, {tr("Dismiss"), [] {}}});
    }
}

void SceneFiles::reload() {
    const Result<Document> loaded = loadScene(path_.toStdString(), allKinds());
    if (!loaded) {
        banner_->show();
        return showError(&window_, tr("The scene could not be reloaded."),
                         loaded.error().describe());
    }
    session_.edit(tr("Reload"), [&](Document& document) { document = *loaded; });
    setSaved(session_.history().settled());
}

bool SceneFiles::close() {
    if (!mayReplace())
        return false;
    autosave_.discard();
    return true;
}

bool SceneFiles::mayReplace() {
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
    // Examples and backups open as templates, with no path. Work must not be saved into a backup,
    // which the next save of its scene would replace.
    const bool isOnlyAStart = path.startsWith(':') || path.endsWith(backupSuffix);
    path_ = isOnlyAStart ? QString() : path;
    startName_ = sceneNameOf(path);
    if (!path_.isEmpty())
        rememberRecent(path_);
    saved_ = publish(document);
    session_.open(std::move(document));
    setSaved(session_.history().settled());
}

void SceneFiles::chooseAndOpen() {
    const QString path = QFileDialog::getOpenFileName(
        &window_, tr("Open a scene"), QFileInfo(recent().value(0)).path(), sceneFilter());
    if (!path.isEmpty())
        openAsking(path);
}

bool SceneFiles::save() {
    if (path_.isEmpty())
        return saveAs();

    sceneWatcher_.check();
    if (fileState_ == SceneWatcher::State::Changed) {
        const auto answer = askWhich(window_,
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
bool SceneFiles::settleUnkeyed() {
    const UnkeyedChanges changes = session_.history().settledUnkeyed();
    if (changes.empty())
        return true;
    const auto answer = askWhich(window_,
                                 tr("The change to %1 is not keyed. Only a key can be saved.")
                                     .arg(describeUnkeyed(*session_.history().settled(), changes)),
                                 {tr("Key and save"), tr("Save without it")});
    if (answer == 0)
        session_.keyChanges(changes);
    return answer.has_value();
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
    if (!settleUnkeyed())
        return false;
    const DocumentPtr document = session_.saveable();
    if (const Result<> written = saveScene(*document, path.toStdString()); !written) {
        showError(&window_, tr("The scene could not be saved. Any earlier file is unchanged."),
                  written.error().describe());
        return false;
    }
    path_ = path;
    rememberRecent(path);
    setSaved(document);

    Q_EMIT session_.notice(tr("Saved %1").arg(path));
    return true;
}

void SceneFiles::setSaved(DocumentPtr document) {
    saved_ = std::move(document);
    fileState_ = SceneWatcher::State::AsKnown;
    banner_->hide();
    sceneWatcher_.watch(path_);
    follow();
}

void SceneFiles::follow() {
    window_.setWindowTitle(title().replace("[*]", "[*][*]") + "[*] – Emberline");
    window_.setWindowModified(isModified());
    if (differsFromFile())
        autosave_.keep(session_.history().settled(), path_);
    else
        autosave_.discard();
}

void SceneFiles::listRecent(QMenu& menu) {
    menu.clear();
    for (const QString& path : recent())
        menu.addAction(menuText(path.toStdString()), this, [=, this] { openAsking(path); });
    if (menu.isEmpty())
        menu.addAction(tr("Nothing yet"))->setEnabled(false);
}

} // namespace ember
