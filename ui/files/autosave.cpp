#include "ui/files/autosave.h"

#include "io/files/files.h"
#include "io/files/scene_file.h"
#include "ui/files/scene_places.h"

#include <QDir>
#include <QUuid>

namespace ember {
namespace {

constexpr std::size_t longestOrigin = 1 << 20;

QString originFileOf(const QString& copy) {
    return copy + ".origin";
}

void removeCopy(const QString& copy) {
    QFile::remove(copy);
    QFile::remove(originFileOf(copy));
}

/// Returns null if a running editor holds the lock.
std::unique_ptr<QLockFile> lockOn(const QString& copy) {
    auto lock = std::make_unique<QLockFile>(copy + ".lock");
    lock->setStaleLockTime(0);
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

void Autosave::keep(const DocumentPtr& document, const QString& origin) {
    origin_ = origin;
    if (std::exchange(document_, document) != document && !timer_.isActive())
        timer_.start();
}

void Autosave::write() {
    if (!document_)
        return;
    QDir().mkpath(folder());
    if (copy_.isEmpty())
        copy_ = folder() + '/' + QUuid::createUuid().toString(QUuid::Id128) + sceneSuffix;
    if (!lock_ || !lock_->isLocked()) {
        lock_.reset();
        lock_ = lockOn(copy_);
    }

    writer_.clear();
    writer_.start([this, document = document_, origin = origin_, copy = copy_] {
        const Result<std::string> text = encodeScene(*document, copy.toStdString());
        Result<> written =
            text ? writeFile(originFileOf(copy).toStdString(), origin.toStdString()) : text.error();
        if (written)
            written = writeFile(copy.toStdString(), *text);
        if (!written)
            Q_EMIT failed(QString::fromStdString(written.error().describe()));
    });
}

void Autosave::discard() {
    document_.reset();
    timer_.stop();
    if (copy_.isEmpty())
        return;
    writer_.clear();
    writer_.waitForDone();
    removeCopy(std::exchange(copy_, {}));
    lock_.reset();
}

QString Autosave::folder() {
    return dataFolder("recovery");
}

std::vector<Autosave::Leftover> Autosave::leftovers() {
    std::vector<Leftover> found;
    for (const QFileInfo& file :
         QDir(folder()).entryInfoList({'*' + sceneSuffix}, QDir::Files, QDir::Time)) {
        if (!lockOn(file.filePath()))
            continue;
        const Result<std::string> origin =
            readFile(originFileOf(file.filePath()).toStdString(), longestOrigin);
        found.push_back({file.filePath(), origin ? QString::fromStdString(*origin) : QString(),
                         file.lastModified()});
    }
    return found;
}

void Autosave::remove(const Leftover& leftover) {
    if (const std::unique_ptr<QLockFile> lock = lockOn(leftover.copy))
        removeCopy(leftover.copy);
}

void Autosave::adopt(const Leftover& leftover) {
    discard();
    lock_ = lockOn(leftover.copy);
    if (lock_)
        copy_ = leftover.copy;
}

} // namespace ember
