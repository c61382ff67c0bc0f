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

    Session& session_;
    QFileSystemWatcher watcher_;
    QTimer timer_;
};

} // namespace ember
