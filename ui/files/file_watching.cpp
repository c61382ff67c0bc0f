#include "ui/files/file_watching.h"

namespace ember::ui {

void debounceFileChanges(QTimer& timer, const QFileSystemWatcher& watcher) {
    timer.setSingleShot(true);
    timer.setInterval(150);
    for (const auto signal :
         {&QFileSystemWatcher::fileChanged, &QFileSystemWatcher::directoryChanged})
        QObject::connect(&watcher, signal, &timer, qOverload<>(&QTimer::start));
}

void setWatchedPaths(QFileSystemWatcher& watcher, const QSet<QString>& wanted) {
    const QStringList paths = watcher.files() + watcher.directories();
    const QSet<QString> watched(paths.begin(), paths.end());
    for (const QString& path : watched - wanted)
        watcher.removePath(path);
    for (const QString& path : wanted - watched)
        watcher.addPath(path);
}

} // namespace ember::ui
