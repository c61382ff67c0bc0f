#pragma once

#include "ui/session/session.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace ember {

/// Reloads the files that a scene uses when they change.
class AssetWatcher : public QObject {
public:
    explicit AssetWatcher(Session& session);

private:
    void follow();

    /// Every folder that there is on the way to an asset.
    QSet<QString> foldersFound() const;

    Session& session_;
    QFileSystemWatcher watcher_;

    /// A folder is not told that it has been moved, but the one above it is.
    QFileSystemWatcher ancestors_;
    QSet<QString> folders_;
    QTimer timer_;
};

} // namespace ember
