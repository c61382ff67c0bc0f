#pragma once

#include "ui/session/session.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace ember::ui {

/// Reloads the files that a scene uses when they change.
class AssetWatcher : public QObject {
public:
    explicit AssetWatcher(Session& session);

private:
    void updateWatchedPaths();

    /// Every existing folder on the path to an asset.
    QSet<QString> existingAncestorFolders() const;

    Session& session_;
    QFileSystemWatcher watcher_;

    /// Moving a folder notifies only a watch on its parent, so all ancestors are watched.
    QFileSystemWatcher ancestorWatcher_;
    QSet<QString> folders_;
    QTimer debounceTimer_;
};

} // namespace ember::ui
