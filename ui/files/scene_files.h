#pragma once

#include "ui/files/asset_watcher.h"
#include "ui/files/autosave.h"
#include "ui/files/scene_watcher.h"
#include "ui/session/commands.h"
#include "ui/widgets/banner.h"

namespace ember {

/// Ties the session to its file: new, open, save and recent files, and the questions that are
/// asked before any work could be lost.
class SceneFiles : public QObject {
public:
    SceneFiles(Session& session, Commands& commands, QWidget& window);

    /// Empty until the scene has a file of its own.
    const QString& path() const { return path_; }
    std::string folder() const; ///< Until then, the working folder.
    QString title() const;
    bool isModified() const;

    /// Where it tells of changes on disk. The window must give it a place.
    Banner* banner() const { return banner_; }

    /// The latest first.
    static QStringList recent();

    /// Replaces the scene without asking. If the file is bad, the open scene is untouched.
    Result<> open(const QString& path);

    /// Asks about unsaved changes first, and shows any error.
    void openAsking(const QString& path);

    /// Opens a scene, or brings any other file into this one.
    void takeDropped(const QString& path);

    /// Asks about the work that each crash has left, until one is recovered.
    void offerRecovery();

    /// Offers to save any changes, and then lets them go. False if the artist would rather stay.
    bool close();

private:
    bool differsFromFile() const;
    bool mayReplace();
    bool settleUnkeyed();
    void start(Document document, const QString& path);
    void chooseAndOpen();
    bool save();
    bool saveAs();
    void collect();
    bool saveTo(const QString& path);
    void recover(const Autosave::Leftover& leftover);
    void tellOf(SceneWatcher::State state);
    void reload();
    void setSaved(DocumentPtr document);
    void follow();
    void listRecent(QMenu& menu);

    Session& session_;
    QWidget& window_;
    Banner* banner_;
    QString path_;
    QString startName_; ///< Of the example or the backup that it was begun from.
    DocumentPtr saved_; ///< What the file holds; null if that is no version of this scene.
    SceneWatcher::State fileState_ = SceneWatcher::State::AsKnown;
    AssetWatcher assetWatcher_;
    SceneWatcher sceneWatcher_;
    Autosave autosave_;
};

} // namespace ember
