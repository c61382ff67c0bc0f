#pragma once

#include <QFileSystemWatcher>
#include <QSet>
#include <QTimer>

namespace ember {

/// Makes `timer` fire once the watched files have stopped changing, because a program touches a
/// file several times while writing it.
void fireWhenQuiet(QTimer& timer, const QFileSystemWatcher& watcher);

void watchExactly(QFileSystemWatcher& watcher, const QSet<QString>& wanted);

} // namespace ember
