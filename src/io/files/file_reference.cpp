#include "io/files/file_reference.h"

#include "core/hash.h"
#include "io/assets/image_file.h"
#include "io/files/files.h"
#include "io/models/model_file.h"

#include <QDateTime>
#include <QDir>
#include <QRegularExpression>

namespace ember::io {
namespace {

constexpr qint64 maxHashedBytes = qint64{256} << 20U;

QFileInfo infoIgnoringCase(const std::string& path) {
    return QFileInfo(QString::fromStdString(resolvePathCase(path)));
}

/// Matches the file names of a sequence and captures the frame number. Returns nothing if `pattern`
/// has no `#`.
std::optional<QRegularExpression> sequenceFrameRegex(const QString& pattern) {
    const QRegularExpressionMatch parts = QRegularExpression("^(.*?)#+([^#]*)$").match(pattern);
    if (!parts.hasMatch())
        return std::nullopt;
    return QRegularExpression('^' + QRegularExpression::escape(parts.captured(1)) + "([0-9]+)" +
                                  QRegularExpression::escape(parts.captured(2)) + '$',
                              QRegularExpression::CaseInsensitiveOption);
}

/// A key for natural sort order, in which "b2" comes before "B10".
QString naturalSortKey(const QString& name) {
    static const QRegularExpression pieces("([0-9]+)|[^0-9]+");
    QString key;
    for (const QRegularExpressionMatch& piece : pieces.globalMatch(name))
        key += piece.capturedLength(1) > 0 ? piece.captured().rightJustified(24, '0')
                                           : piece.captured().toCaseFolded();
    return key;
}

template <class Map>
std::vector<std::string> mappedPaths(const Map& sorted) {
    std::vector<std::string> paths;
    paths.reserve(sorted.size());
    for (const auto& entry : sorted)
        paths.push_back(entry.second);
    return paths;
}

std::vector<std::string> listImagesInFolder(const QDir& folder) {
    std::multimap<QString, std::string> sorted;
    for (const QString& name : folder.entryList(QDir::Files, QDir::Name)) {
        if (isImageFile(name.toStdString()))
            sorted.emplace(naturalSortKey(name), folder.filePath(name).toStdString());
    }
    return mappedPaths(sorted);
}

} // namespace

std::set<std::string> fileReferencesOf(const model::Document& document) {
    std::set<std::string> references;
    const auto gather = [&](const model::Object& object) {
        for (const model::PropertyPath& propertyPath :
             model::propertyPathsOfType(object, model::ValueType::File)) {
            if (auto path = object.value(propertyPath).as<std::string>();
                propertyPath.property().namesFile(path))
                references.insert(std::move(path));
        }
    };
    gather(document.scene());
    for (const model::ObjectPtr& object : document.objects())
        gather(*object);
    for (const auto& [key, asset] : document.assets()) {
        if (key.media == model::MediaType::Scene)
            references.insert(asset.externalFiles.begin(), asset.externalFiles.end());
    }
    return references;
}

std::map<std::int64_t, std::string> framesOfSequence(const std::string& pattern) {
    const QFileInfo wanted(QString::fromStdString(pattern));
    const std::optional<QRegularExpression> numbered = sequenceFrameRegex(wanted.fileName());
    if (!numbered)
        return {};

    const QDir folder(QString::fromStdString(resolvePathCase(wanted.path().toStdString())));
    std::map<std::int64_t, std::string> frames;
    for (const QString& name : folder.entryList(QDir::Files, QDir::Name)) {
        if (const QRegularExpressionMatch match = numbered->match(name); match.hasMatch())
            frames.emplace(match.captured(1).toLongLong(), folder.filePath(name).toStdString());
    }
    return frames;
}

std::vector<std::string> filesInSequence(const std::string& pattern) {
    return fileExists(pattern) ? std::vector<std::string>()
                               : mappedPaths(framesOfSequence(pattern));
}

std::string sequencePatternOf(const std::string& path) {
    QString pattern = QString::fromStdString(path);
    const QRegularExpressionMatch number =
        QRegularExpression("([0-9]+)[^0-9/]*\\.[^./]+$").match(pattern);
    if (number.hasMatch())
        pattern.replace(number.capturedStart(1), number.capturedLength(1),
                        QString(number.capturedLength(1), '#'));
    return pattern.toStdString();
}

std::vector<std::string> resolveReference(const std::string& reference) {
    const QFileInfo wanted = infoIgnoringCase(reference);
    if (wanted.isDir())
        return listImagesInFolder(wanted.filePath());
    return wanted.isFile() ? std::vector{wanted.filePath().toStdString()}
                           : filesInSequence(reference);
}

std::vector<std::string> resolveReferenceWithDependencies(const std::string& reference) {
    std::vector<std::string> files = resolveReference(reference);
    if (files.size() != 1 || !isMeshFile(files.front()))
        return files;

    const Result<std::string> bytes = readFile(files.front(), maxAssetBytes);
    for (const std::string& externalFile :
         modelExternalFiles(bytes ? *bytes : std::string_view(), files.front())) {
        if (const QFileInfo file = infoIgnoringCase(externalFile); file.isFile())
            files.push_back(file.filePath().toStdString());
    }
    return files;
}

bool referenceCovers(const std::string& reference, const std::string& path) {
    const QFileInfo named = infoIgnoringCase(reference);
    const QFileInfo file(QString::fromStdString(path));
    const auto holdsFile = [&](const QString& folder) {
        const auto resolved = [](const QString& spelling) {
            return QDir(QString::fromStdString(
                folderOf(resolvePathCase(spelling.toStdString()) + "/file")));
        };
        // Folders compare as the file system does, which on Windows ignores case.
        return resolved(folder) == resolved(file.absolutePath());
    };
    if (named.isDir())
        return isImageFile(path) && holdsFile(named.filePath());

    const std::optional<QRegularExpression> numbered = sequenceFrameRegex(named.fileName());
    const bool matches = named.fileName().compare(file.fileName(), Qt::CaseInsensitive) == 0 ||
                         (numbered && numbered->match(file.fileName()).hasMatch());
    return matches && holdsFile(named.path());
}

std::uint64_t modificationStampOf(const std::vector<std::string>& files) {
    Hasher hasher;
    for (const std::string& file : files) {
        const QFileInfo info(QString::fromStdString(file));
        hasher.text(file).value(info.size()).value(info.lastModified().toMSecsSinceEpoch());
        hasher.value(info.metadataChangeTime().toMSecsSinceEpoch());
    }
    return hasher.result();
}

std::uint64_t contentHashOf(const std::vector<std::string>& files) {
    Hasher hasher;
    qint64 hashedBytes = 0;
    for (const std::string& file : files) {
        const QFileInfo info(QString::fromStdString(file));
        hasher.text(info.fileName().toStdString()).value(info.size());
        hashedBytes += info.size();
        const Result<std::string> bytes =
            hashedBytes <= maxHashedBytes ? readFile(file, maxHashedBytes) : Error{};
        if (bytes)
            hasher.text(*bytes);
        else
            hasher.value(info.lastModified().toMSecsSinceEpoch());
    }
    return hasher.result();
}

} // namespace ember::io
