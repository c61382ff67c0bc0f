#pragma once

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QTimer>

#include <optional>

namespace ember::ui {

/// Reports when another program changes the contents of a scene's file.
class SceneWatcher : public QObject {
    Q_OBJECT

public:
    /// The file's state, compared with its contents when `watch` was called.
    enum class State { Unchanged, Changed, Missing };

    SceneWatcher();

    /// Starts watching, with the file's current contents as the baseline. An empty path watches
    /// nothing.
    void watch(const QString& path);

    /// Checks the file now, without waiting for a change notification.
    void check();

Q_SIGNALS:
    void stateChanged(ember::ui::SceneWatcher::State state);

private:
    /// Renews the watches and returns a hash of the file's contents; nothing if it is missing.
    std::optional<std::uint64_t> rewatchAndHash();

    QString path_;
    QDateTime lastChangeTime_; ///< Avoids rereading the file when only a sibling changed.
    std::optional<std::uint64_t> knownHash_;
    std::optional<std::uint64_t> latestHash_;
    QFileSystemWatcher watcher_;
    QTimer debounceTimer_;
};

} // namespace ember::ui
