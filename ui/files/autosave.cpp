#include "ui/files/autosave.h"

#include "io/files/files.h"
#include "io/files/scene_file.h"
#include "ui/files/scene_locations.h"

#include <QDir>
#include <QUuid>

namespace ember::ui {
namespace {

constexpr std::size_t maxOriginFileBytes = 1 << 20;

QString originFileOf(const QString& autosavePath) {
    return autosavePath + ".origin";
}

void removeAutosaveFiles(const QString& autosavePath) {
    QFile::remove(autosavePath);
    QFile::remove(originFileOf(autosavePath));
}

/// Returns null if a running editor holds the lock.
std::unique_ptr<QLockFile> tryLockAutosave(const QString& autosavePath) {
    auto lock = std::make_unique<QLockFile>(autosavePath + ".lock");

    // A crashed editor's process id can be in use again. Once a lock is this old, Qt ignores the id
    // and asks the system whether the file is still held.
    lock->setStaleLockTime(std::chrono::seconds(1));
    const bool isTaken = !lock->tryLock() && lock->error() == QLockFile::LockFailedError;
    return isTaken ? nullptr : std::move(lock);
}

} // namespace

Autosave::Autosave() {
    writer_.setMaxThreadCount(1);
    timer_.setSingleShot(true);
    timer_.setInterval(intervalMilliseconds);
    connect(&timer_, &QTimer::timeout, this, &Autosave::write);
    connect(this, &Autosave::failed, &timer_, qOverload<>(&QTimer::start));
}

Autosave::~Autosave() {
    writer_.waitForDone();
}

void Autosave::schedule(const model::DocumentPtr& document, const QString& scenePath) {
    scenePath_ = scenePath;
    if (std::exchange(document_, document) != document && !timer_.isActive())
        timer_.start();
}

void Autosave::write() {
    if (!document_)
        return;
    QDir().mkpath(folder());
    if (autosavePath_.isEmpty())
        autosavePath_ = folder() + '/' + QUuid::createUuid().toString(QUuid::Id128) + sceneSuffix;
    if (!lock_ || !lock_->isLocked()) {
        lock_.reset();
        lock_ = tryLockAutosave(autosavePath_);
    }

    writer_.clear();
    writer_.start([this, document = document_, scenePath = scenePath_,
                   autosavePath = autosavePath_] {
        const Result<std::string> text = io::encodeScene(*document, autosavePath.toStdString());
        Result<> written =
            text ? io::writeFile(originFileOf(autosavePath).toStdString(), scenePath.toStdString())
                 : text.error();
        if (written)
            written = io::writeFile(autosavePath.toStdString(), *text);
        if (!written)
            Q_EMIT failed(QString::fromStdString(written.error().describe()));
    });
}

void Autosave::discard() {
    document_.reset();
    timer_.stop();
    if (autosavePath_.isEmpty())
        return;
    writer_.clear();
    writer_.waitForDone();
    removeAutosaveFiles(std::exchange(autosavePath_, {}));
    lock_.reset();
}

QString Autosave::folder() {
    return userDataFolder("recovery");
}

std::vector<Autosave::RecoveryFile> Autosave::findRecoveryFiles() {
    std::vector<RecoveryFile> found;
    for (const QFileInfo& file :
         QDir(folder()).entryInfoList({'*' + sceneSuffix}, QDir::Files, QDir::Time)) {
        if (!tryLockAutosave(file.filePath()))
            continue;
        const Result<std::string> scenePath =
            io::readFile(originFileOf(file.filePath()).toStdString(), maxOriginFileBytes);
        found.push_back({file.filePath(),
                         scenePath ? QString::fromStdString(*scenePath) : QString(),
                         file.lastModified()});
    }
    return found;
}

void Autosave::remove(const RecoveryFile& recoveryFile) {
    if (const std::unique_ptr<QLockFile> lock = tryLockAutosave(recoveryFile.path))
        removeAutosaveFiles(recoveryFile.path);
}

void Autosave::adopt(const RecoveryFile& recoveryFile) {
    discard();
    lock_ = tryLockAutosave(recoveryFile.path);
    if (lock_)
        autosavePath_ = recoveryFile.path;
}

} // namespace ember::ui
