#pragma once

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QTimer>

#include <optional>

namespace ember {

/// Reports when another program changes the contents of a scene's file.
class SceneWatcher : public QObject {
    Q_OBJECT

public:
    /// The file's state, compared with its contents when `watch` was called.
    enum class State { AsKnown, Changed, Gone };

    SceneWatcher();

    /// Starts watching, with the file's current contents as the baseline. An empty path watches
    /// nothing.
    void watch(const QString& path);

    /// Checks the file now, without waiting for a change notification.
    void check();

Q_SIGNALS:
    void became(ember::SceneWatcher::State state);

private:
    /// Renews the watches and returns a hash of the file's contents; nothing if it is missing.
    std::optional<std::uint64_t> look();

    QString path_;
    QDateTime touched_; ///< Avoids rereading the file when only a sibling changed.
    std::optional<std::uint64_t> known_;
    std::optional<std::uint64_t> latest_;
    QFileSystemWatcher watcher_;
    QTimer timer_;
};

} // namespace ember
