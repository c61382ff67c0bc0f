#include "ui/files/scene_watcher.h"

#include "core/hash.h"
#include "io/files/files.h"
#include "io/files/scene_file.h"
#include "ui/files/file_watching.h"

#include <QFileInfo>
#include <QGuiApplication>

namespace ember::ui {

SceneWatcher::SceneWatcher() {
    debounceFileChanges(debounceTimer_, watcher_);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, this, [this] { lastChangeTime_ = {}; });

    // No notification arrives for a change on a network share or the move of a distant ancestor
    // folder, so also check whenever the application gains or loses focus.
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, this,
            [this] { debounceTimer_.start(); });
    connect(&debounceTimer_, &QTimer::timeout, this, &SceneWatcher::check);
}

void SceneWatcher::check() {
    const std::optional<std::uint64_t> hash = rewatchAndHash();
    if (std::exchange(latestHash_, hash) == hash)
        return;
    if (hash == knownHash_)
        Q_EMIT stateChanged(State::Unchanged);
    else
        Q_EMIT stateChanged(hash ? State::Changed : State::Missing);
}

void SceneWatcher::watch(const QString& path) {
    path_ = path;
    lastChangeTime_ = {};
    knownHash_ = latestHash_ = rewatchAndHash();
}

std::optional<std::uint64_t> SceneWatcher::rewatchAndHash() {
    // A save that replaces the file ends its watch, so the watches are always recreated. The
    // folder's watch reports the file's return, and its parent's reports a move of the folder.
    const QFileInfo file(path_);
    setWatchedPaths(watcher_, {});
    for (const QString& folder : {file.path(), QFileInfo(file.path()).path()}) {
        if (!path_.isEmpty() && QFileInfo::exists(folder))
            watcher_.addPath(folder);
    }
    const QDateTime before = std::exchange(lastChangeTime_, file.metadataChangeTime());
    if (!file.isFile())
        return std::nullopt;
    watcher_.addPath(path_);
    if (lastChangeTime_ == before)
        return latestHash_;
    const Result<std::string> bytes = io::readFile(path_.toStdString(), io::maxSceneBytes);
    return Hasher().text(bytes ? *bytes : std::string()).result();
}

} // namespace ember::ui
