#pragma once

#include "ui/files/asset_watcher.h"
#include "ui/files/autosave.h"
#include "ui/files/scene_watcher.h"
#include "ui/session/command_registry.h"
#include "ui/widgets/banner.h"

namespace ember::ui {

/// Connects the session to its file: new, open, save and recent files, and the prompts that guard
/// against losing work.
class SceneFileController : public QObject {
public:
    SceneFileController(Session& session, CommandRegistry& commands, QWidget& window);

    /// Empty until the scene has a file of its own.
    const QString& path() const { return path_; }
    std::string folder() const; ///< The scene's folder, or the working directory if it has none.
    QString title() const;
    bool isModified() const;

    /// These report changes on disk, and lead back from a source. The window must lay them out.
    Banner* banner() const { return banner_; }
    Banner* sourceBanner() const { return sourceBanner_; }

    /// Sorted with the most recent first.
    static QStringList recentFiles();

    /// Replaces the scene without asking. If the file is bad, the open scene is untouched.
    Result<> open(const QString& path);

    /// Asks about unsaved changes first, and shows any error.
    void openWithPrompt(const QString& path);

    /// Opens a scene file, or adds any other file to the current scene.
    void handleDroppedFile(const QString& path, const model::ObjectId& target = {});

    /// Offers each crash recovery file in turn, until one is recovered.
    void offerRecovery();

    /// Offers to save any changes, then deletes the autosave. Returns false if the user cancels.
    bool close();

private:
    bool differsFromFile() const;
    bool maybeSave();
    bool resolveUnkeyedChanges();
    void replaceScene(model::Document document, const QString& path);
    void chooseAndOpen();
    void openSource(const QString& path);
    bool save();
    bool saveAs();
    void collectIntoFolder();
    bool saveTo(const QString& path);
    void recover(const Autosave::RecoveryFile& recoveryFile);
    void onFileStateChanged(SceneWatcher::State state);
    void reload();
    void setSaved(model::DocumentPtr document);
    void updateTitleAndAutosave();
    void populateRecentMenu(QMenu& menu);

    Session& session_;
    QWidget& window_;
    Banner* banner_;
    Banner* sourceBanner_;
    QString path_;
    QString templateName_; ///< The name of the example or backup that the scene started from.
    model::DocumentPtr
        saved_; ///< The file's contents; null if they match no version of this scene.
    SceneWatcher::State fileState_ = SceneWatcher::State::Unchanged;
    AssetWatcher assetWatcher_;
    SceneWatcher sceneWatcher_;
    Autosave autosave_;
};

} // namespace ember::ui
