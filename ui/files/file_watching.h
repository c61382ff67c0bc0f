#pragma once

#include <QFileSystemWatcher>
#include <QSet>
#include <QTimer>

namespace ember {

/// A program that writes a file touches it several times. This makes `timer` fire once the
/// watcher's files have gone quiet.
void fireWhenQuiet(QTimer& timer, const QFileSystemWatcher& watcher);

void watchExactly(QFileSystemWatcher& watcher, const QSet<QString>& wanted);

} // namespace ember
