#include "ui/files/asset_watcher.h"

#include "io/files/files.h"
#include "ui/files/file_watching.h"

#include <QDir>

namespace ember::ui {
namespace {

/// False for a built-in name, and for a file that is compiled into the program.
bool isOnDisk(const QFileInfo& file) {
    return file.isAbsolute() && file.isNativePath();
}

} // namespace

AssetWatcher::AssetWatcher(Session& session) : session_(session) {
    debounceFileChanges(debounceTimer_, watcher_);
    connect(&debounceTimer_, &QTimer::timeout, &session, &Session::reloadAssets);
    connect(&ancestorWatcher_, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (existingAncestorFolders() != folders_)
            debounceTimer_.start();
    });
    connect(&session, &Session::changed, this, [this](Session::Changes changes) {
        if (changes & Session::Edited)
            updateWatchedPaths();
    });
}

void AssetWatcher::updateWatchedPaths() {
    // For a missing file its folder is watched, so that the file is noticed when it appears.
    QSet<QString> paths;
    const auto addPath = [&](const QFileInfo& file) {
        if (isOnDisk(file) && QFileInfo::exists(file.path()))
            paths.insert(file.exists() ? file.filePath() : file.path());
    };
    for (const auto& [key, asset] : session_.document().assets()) {
        const QFileInfo file(QString::fromStdString(io::resolvePathCase(key.path)));
        addPath(file);
        for (const std::string& companion : asset.externalFiles)
            addPath(QFileInfo(QString::fromStdString(companion)));

        // A camera may still be writing its latest photograph.
        if (isOnDisk(file) && file.isDir() && asset.footage)
            paths.insert(QDir(file.filePath())
                             .filePath(QString::fromStdString(asset.footage->fileNames.back())));
    }
    setWatchedPaths(watcher_, paths);

    folders_ = existingAncestorFolders();
    setWatchedPaths(ancestorWatcher_, folders_);
}

QSet<QString> AssetWatcher::existingAncestorFolders() const {
    QSet<QString> folders;
    const auto addAncestors = [&](const std::string& file) {
        for (QFileInfo path(QString::fromStdString(file));
             isOnDisk(path) && !folders.contains(path.filePath()); path.setFile(path.path())) {
            if (path.isDir())
                folders.insert(path.filePath());
            if (path.path() == path.filePath())
                break;
        }
    };
    for (const auto& [key, asset] : session_.document().assets()) {
        addAncestors(io::resolvePathCase(key.path));
        std::ranges::for_each(asset.externalFiles, addAncestors);
    }
    return folders;
}

} // namespace ember::ui
