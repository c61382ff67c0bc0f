#include "ui/files/asset_watcher.h"

#include "io/files/files.h"
#include "ui/files/file_watching.h"

#include <QDir>

namespace ember {

AssetWatcher::AssetWatcher(Session& session) : session_(session) {
    fireWhenQuiet(timer_, watcher_);
    connect(&timer_, &QTimer::timeout, &session, &Session::reloadAssets);
    connect(&ancestors_, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (foldersFound() != folders_)
            timer_.start();
    });
    connect(&session, &Session::changed, this, [this](Session::Changes changes) {
        if (changes & Session::Edited)
            follow();
    });
}

void AssetWatcher::follow() {
    // For a missing file its folder is watched, so that the file is noticed when it appears.
    QSet<QString> wanted;
    const auto want = [&](const QFileInfo& file) {
        if (file.filePath().startsWith('/') && QFileInfo::exists(file.path()))
            wanted.insert(file.exists() ? file.filePath() : file.path());
    };
    for (const auto& [key, asset] : session_.document().assets()) {
        const QFileInfo file(QString::fromStdString(matchCase(key.path)));
        want(file);
        for (const std::string& companion : asset.companions)
            want(QFileInfo(QString::fromStdString(companion)));

        // A camera may still be writing its latest photograph.
        if (key.path.starts_with('/') && file.isDir() && asset.footage)
            wanted.insert(QDir(file.filePath())
                              .filePath(QString::fromStdString(asset.footage->names.back())));
    }
    watchExactly(watcher_, wanted);

    folders_ = foldersFound();
    watchExactly(ancestors_, folders_);
}

QSet<QString> AssetWatcher::foldersFound() const {
    QSet<QString> folders;
    const auto climbFrom = [&](const std::string& file) {
        QString path = QString::fromStdString(file);
        for (; path.startsWith('/') && !folders.contains(path); path = QFileInfo(path).path()) {
            if (QFileInfo(path).isDir())
                folders.insert(path);
        }
    };
    for (const auto& [key, asset] : session_.document().assets()) {
        climbFrom(matchCase(key.path));
        std::ranges::for_each(asset.companions, climbFrom);
    }
    return folders;
}

} // namespace ember
