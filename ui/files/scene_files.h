#pragma once

#include "ui/session/commands.h"
#include "ui/session/session.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace ember {

/// Ties the session to the disk: new, open, save and recent files, a prompt before changes are
/// lost, and reloading the images that a scene uses when they change.
class SceneFiles : public QObject {
public:
    SceneFiles(Session& session, Commands& commands, QWidget& window);

    /// Empty until the scene has a file of its own.
    const QString& path() const { return path_; }
    std::string folder() const; ///< Until then, the working folder.
    QString title() const;
    bool isModified() const;

    /// Replaces the scene without asking. If the file is bad, the open scene is untouched.
    Result<> open(const QString& path);

    /// Asks about unsaved changes first, and shows any error.
    void openAsking(const QString& path);

    /// Opens a scene; imports an emitter or a mesh; gives a sound to the scene, or an image, a
    /// video or a font to the selected objects.
    void takeDropped(const QString& path);

    /// Offers to save any changes. False if the artist would rather stay.
    bool mayClose();

private:
    void start(Document document, const QString& path);
    void chooseAndOpen();
    void chooseAndImport();
    void importInto(const QString& path);
    void giveToSelection(const QString& path, Media media);
    bool save();
    bool saveAs();
    void collect();
    bool saveTo(const QString& path);
    void listRecent(QMenu& menu);
    void showTitle();
    void watchAssets();

    Session& session_;
    QWidget& window_;
    QString path_;
    QString exampleName_;
    DocumentPtr saved_;
    QFileSystemWatcher watcher_;
    QTimer reloadTimer_;
};

} // namespace ember
