#pragma once

#include <QFileSystemWatcher>
#include <QSet>
#include <QTimer>

namespace ember::ui {

/// Makes `timer` fire once the watched files have stopped changing, because a program touches a
/// file several times while writing it.
void debounceFileChanges(QTimer& timer, const QFileSystemWatcher& watcher);

void setWatchedPaths(QFileSystemWatcher& watcher, const QSet<QString>& wanted);

} // namespace ember::ui
