#include "io/files/files.h"

#include <QDir>
#include <QFile>
#include <QSaveFile>
#include <fmt/format.h>

namespace ember::io {

Result<std::string> readFile(const std::string& path, std::size_t maxBytes) {
    QFile file(QString::fromStdString(path));
    if (QFileInfo(file).isDir())
        return Error{path, {}, "this is a folder, not a file"};
    if (!file.open(QIODevice::ReadOnly))
        return Error{path, {}, "cannot be read: " + file.errorString().toStdString()};

    // A pipe has no size to check first, so the limit is also kept while reading.
    constexpr qint64 blockBytes = 1 << 20;
    std::string bytes;
    while (std::max<std::size_t>(file.size(), bytes.size()) <= maxBytes) {
        const QByteArray block = file.read(blockBytes);
        if (file.error() != QFile::NoError)
            return Error{path, {}, "cannot be read: " + file.errorString().toStdString()};
        if (block.isEmpty())
            return bytes;
        bytes.append(block.constData(), block.size());
    }
    return Error{path, {}, fmt::format("is larger than the limit of {} MiB", maxBytes >> 20U)};
}

Result<> writeFile(const std::string& path, std::string_view bytes) {
    QSaveFile file(QString::fromStdString(path));
    const auto size = static_cast<qint64>(bytes.size());

    // `commit` does not notice a failure to flush, so that is checked first.
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes.data(), size) != size ||
        !file.flush() || !file.commit())
        return Error{path, {}, "cannot be written: " + file.errorString().toStdString()};
    return {};
}

bool fileExists(const std::string& path) {
    return !path.empty() && QFileInfo::exists(QString::fromStdString(path));
}

std::string extensionOf(const std::string& path) {
    return QFileInfo(QString::fromStdString(path)).suffix().toLower().toStdString();
}

std::string folderOf(const std::string& path) {
    const QDir folder = QFileInfo(QString::fromStdString(path)).absoluteDir();
    return (folder.exists() ? folder.canonicalPath() : folder.path()).toStdString();
}

std::string resolvePathCase(const std::string& path) {
    const QFileInfo wanted(QString::fromStdString(path));
    if (wanted.exists() || wanted.path() == wanted.filePath())
        return path;

    const QDir folder(QString::fromStdString(resolvePathCase(wanted.path().toStdString())));
    for (const QString& name : folder.entryList(QDir::AllEntries | QDir::NoDotAndDotDot)) {
        if (name.compare(wanted.fileName(), Qt::CaseInsensitive) == 0)
            return folder.filePath(name).toStdString();
    }
    return path;
}

} // namespace ember::io
