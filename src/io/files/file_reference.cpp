#include "io/files/file_reference.h"

#include "core/hash.h"
#include "io/assets/image_file.h"
#include "io/files/files.h"
#include "io/files/gltf_companions.h"

#include <QDateTime>
#include <QDir>
#include <QRegularExpression>

namespace ember {
namespace {

constexpr qint64 mostHashedBytes = qint64{256} << 20U;

QFileInfo infoIgnoringCase(const std::string& path) {
    return QFileInfo(QString::fromStdString(matchCase(path)));
}

/// Matches the file names of a sequence and captures the frame number. Returns nothing if `pattern`
/// has no `#`.
std::optional<QRegularExpression> frameNamesOf(const QString& pattern) {
    const QRegularExpressionMatch parts = QRegularExpression("^(.*?)#+([^#]*)$").match(pattern);
    if (!parts.hasMatch())
        return std::nullopt;
    return QRegularExpression('^' + QRegularExpression::escape(parts.captured(1)) + "([0-9]+)" +
                                  QRegularExpression::escape(parts.captured(2)) + '$',
                              QRegularExpression::CaseInsensitiveOption);
}

/// A key for natural sort order, in which "b2" comes before "B10".
QString naturalKey(const QString& name) {
    static const QRegularExpression pieces("([0-9]+)|[^0-9]+");
    QString key;
    for (const QRegularExpressionMatch& piece : pieces.globalMatch(name))
        key += piece.capturedLength(1) > 0 ? piece.captured().rightJustified(24, '0')
                                           : piece.captured().toCaseFolded();
    return key;
}

template <class Map>
std::vector<std::string> pathsIn(const Map& sorted) {
    std::vector<std::string> paths;
    paths.reserve(sorted.size());
    for (const auto& entry : sorted)
        paths.push_back(entry.second);
    return paths;
}

std::vector<std::string> imagesIn(const QDir& folder) {
    std::multimap<QString, std::string> sorted;
    for (const QString& name : folder.entryList(QDir::Files, QDir::Name)) {
        if (isImageFile(name.toStdString()))
            sorted.emplace(naturalKey(name), folder.filePath(name).toStdString());
    }
    return pathsIn(sorted);
}

} // namespace

std::set<std::string> fileReferencesOf(const Document& document) {
    std::set<std::string> references;
    const auto gather = [&](const Object& object) {
        for (const Slot& slot : slotsOfType(object, ValueType::File)) {
            if (auto path = object.value(slot).as<std::string>(); !slot.property().isOption(path))
                references.insert(std::move(path));
        }
    };
    gather(document.scene());
    for (const ObjectPtr& object : document.objects())
        gather(*object);
    return references;
}

std::map<std::int64_t, std::string> framesOfSequence(const std::string& pattern) {
    const QFileInfo wanted(QString::fromStdString(pattern));
    const std::optional<QRegularExpression> numbered = frameNamesOf(wanted.fileName());
    if (!numbered)
        return {};

    const QDir folder(QString::fromStdString(matchCase(wanted.path().toStdString())));
    std::map<std::int64_t, std::string> frames;
    for (const QString& name : folder.entryList(QDir::Files, QDir::Name)) {
        if (const QRegularExpressionMatch match = numbered->match(name); match.hasMatch())
            frames.emplace(match.captured(1).toLongLong(), folder.filePath(name).toStdString());
    }
    return frames;
}

std::vector<std::string> filesInSequence(const std::string& pattern) {
    return fileExists(pattern) ? std::vector<std::string>() : pathsIn(framesOfSequence(pattern));
}

std::string sequenceOf(const std::string& path) {
    QString pattern = QString::fromStdString(path);
    const QRegularExpressionMatch number =
        QRegularExpression("([0-9]+)[^0-9/]*\\.[^./]+$").match(pattern);
    if (number.hasMatch())
        pattern.replace(number.capturedStart(1), number.capturedLength(1),
                        QString(number.capturedLength(1), '#'));
    return pattern.toStdString();
}

std::vector<std::string> filesOf(const std::string& reference) {
    const QFileInfo wanted = infoIgnoringCase(reference);
    if (wanted.isDir())
        return imagesIn(wanted.filePath());
    return wanted.isFile() ? std::vector{wanted.filePath().toStdString()}
                           : filesInSequence(reference);
}

std::vector<std::string> filesReadFor(const std::string& reference) {
    std::vector<std::string> files = filesOf(reference);
    if (files.size() != 1 || !isGltfFile(files.front()))
        return files;

    const Result<std::string> gltf = readFile(files.front(), largestAssetBytes);
    for (const std::string& companion : companionsOf(files.front(), gltf ? *gltf : "")) {
        if (const QFileInfo file = infoIgnoringCase(companion); file.isFile())
            files.push_back(file.filePath().toStdString());
    }
    return files;
}

bool referenceCovers(const std::string& reference, const std::string& path) {
    const QFileInfo named = infoIgnoringCase(reference);
    const QFileInfo file(QString::fromStdString(path));
    const auto holdsFile = [&](const QString& folder) {
        const auto resolved = [](const QString& spelling) {
            return folderOf(matchCase(spelling.toStdString()) + "/file");
        };
        return resolved(folder) == resolved(file.absolutePath());
    };
    if (named.isDir())
        return isImageFile(path) && holdsFile(named.filePath());

    const std::optional<QRegularExpression> numbered = frameNamesOf(named.fileName());
    const bool matches = named.fileName().compare(file.fileName(), Qt::CaseInsensitive) == 0 ||
                         (numbered && numbered->match(file.fileName()).hasMatch());
    return matches && holdsFile(named.path());
}

std::uint64_t stampOf(const std::vector<std::string>& files) {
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
            hashedBytes <= mostHashedBytes ? readFile(file, mostHashedBytes) : Error{};
        if (bytes)
            hasher.text(*bytes);
        else
            hasher.value(info.lastModified().toMSecsSinceEpoch());
    }
    return hasher.result();
}

} // namespace ember
