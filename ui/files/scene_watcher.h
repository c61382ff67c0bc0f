#pragma once

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QTimer>

#include <optional>

namespace ember {

/// Tells when another program changes what is in a scene's file.
class SceneWatcher : public QObject {
    Q_OBJECT

public:
    enum class State { AsKnown, Changed, Gone };

    SceneWatcher();

    /// Takes the file's present contents as known. An empty path watches nothing.
    void watch(const QString& path);

    /// Looks at once, where otherwise it waits to be told that something has changed.
    void check();

Q_SIGNALS:
    void became(ember::SceneWatcher::State state);

private:
    /// Nothing if the file is not there.
    std::optional<std::uint64_t> look();

    QString path_;
    QDateTime touched_; ///< So that a change to a neighbour does not have it read again.
    std::optional<std::uint64_t> known_;
    std::optional<std::uint64_t> latest_;
    QFileSystemWatcher watcher_;
    QTimer timer_;
};

} // namespace ember
