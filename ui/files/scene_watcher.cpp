#include "ui/files/scene_watcher.h"

#include "core/hash.h"
#include "io/files/files.h"
#include "io/files/scene_file.h"
#include "ui/files/file_watching.h"

#include <QFileInfo>
#include <QGuiApplication>

namespace ember {

SceneWatcher::SceneWatcher() {
    fireWhenQuiet(timer_, watcher_);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, this, [this] { touched_ = {}; });

    // No notification arrives for a change on a network share or the move of a distant ancestor
    // folder, so also check whenever the application gains or loses focus.
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, this, [this] { timer_.start(); });
    connect(&timer_, &QTimer::timeout, this, &SceneWatcher::check);
}

void SceneWatcher::check() {
    const std::optional<std::uint64_t> now = look();
    if (std::exchange(latest_, now) == now)
        return;
    if (now == known_)
        Q_EMIT became(State::AsKnown);
    else
        Q_EMIT became(now ? State::Changed : State::Gone);
}

void SceneWatcher::watch(const QString& path) {
    path_ = path;
    touched_ = {};
    known_ = latest_ = look();
}

std::optional<std::uint64_t> SceneWatcher::look() {
    // A save that replaces the file ends its watch, so the watches are always recreated. The
    // folder's watch reports the file's return, and its parent's reports a move of the folder.
    const QFileInfo file(path_);
    watchExactly(watcher_, {});
    for (const QString& folder : {file.path(), QFileInfo(file.path()).path()}) {
        if (!path_.isEmpty() && QFileInfo::exists(folder))
            watcher_.addPath(folder);
    }
    const QDateTime before = std::exchange(touched_, file.metadataChangeTime());
    if (!file.isFile())
        return std::nullopt;
    watcher_.addPath(path_);
    if (touched_ == before)
        return latest_;
    const Result<std::string> bytes = readFile(path_.toStdString(), largestSceneBytes);
    return Hasher().text(bytes ? *bytes : std::string()).result();
}

} // namespace ember
