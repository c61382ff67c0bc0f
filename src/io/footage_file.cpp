#include "io/footage_file.h"

#include "core/hash.h"
#include "core/text.h"
#include "io/files.h"
#include "io/flipbook_file.h"
#include "io/image_file.h"
#include "io/picture_cache.h"

#include <QDateTime>
#include <QDir>
#include <QRegularExpression>
#include <fmt/format.h>

#include <map>

namespace ember {
namespace {

constexpr int smallPictureSide = 160;

/// Photographs have many more pixels than any film made of them.
constexpr int largestPhotographSide = 4096;

class Stills : public Footage {
public:
    Stills(std::vector<std::string> files, int mostSide)
        : files_(std::move(files)), mostSide_(mostSide) {
        for (const std::string& file : files_) {
            names.push_back(split(file, '/').back());
            stamps_.push_back(stampOf({file}));
        }
    }

    Result<ImagePtr> picture(std::size_t index, Detail detail) const override {
        const int side = detail == Detail::Small ? smallPictureSide : mostSide_;
        const std::uint64_t key = combine(stamps_[index], side);
        if (ImagePtr known = PictureCache::shared().find(key))
            return known;
        const Result<std::string> bytes = readFile(files_[index], largestAssetBytes);
        Result<Image> image = bytes ? decodeImage(*bytes, side) : bytes.error();
        if (!image)
            return Error{{},
                         {},
                         fmt::format("has the frame {}, which {}", inQuotes(names[index]),
                                     image.error().cause)};
        ImagePtr decoded = std::make_shared<const Image>(std::move(*image));
        PictureCache::shared().keep(key, decoded);
        return decoded;
    }

private:
    std::vector<std::string> files_;
    std::vector<std::uint64_t> stamps_;
    int mostSide_;
};

/// So that "b2" comes before "B10".
QString naturalKey(const QString& name) {
    static const QRegularExpression pieces("([0-9]+)|[^0-9]+");
    QString key;
    for (const QRegularExpressionMatch& piece : pieces.globalMatch(name))
        key += piece.capturedLength(1) > 0 ? piece.captured().rightJustified(24, '0')
                                           : piece.captured().toCaseFolded();
    return key;
}

/// The last run of digits in which the names of a sequence differ.
std::vector<double> numbersOf(const std::vector<std::string>& names, const std::string& pattern) {
    const std::size_t at =
        QString::fromStdString(split(pattern, '/').back()).section('#', 0, 0).size();
    std::vector<double> numbers;
    numbers.reserve(names.size());
    for (const std::string& name : names) {
        static const QRegularExpression digits("[0-9]+");
        numbers.push_back(digits.match(QString::fromStdString(name), static_cast<qsizetype>(at))
                              .captured()
                              .toDouble());
    }
    return numbers;
}

} // namespace

std::vector<std::string> filesOfFootage(const std::string& reference) {
    const QFileInfo wanted(QString::fromStdString(matchCase(reference)));
    if (!wanted.isDir())
        return wanted.isFile() ? std::vector{wanted.filePath().toStdString()}
                               : filesInSequence(reference);

    const QDir folder(wanted.filePath());
    std::multimap<QString, std::string> sorted;
    for (const QString& name : folder.entryList(
             {"*.jpg", "*.jpeg", "*.png", "*.tif", "*.tiff", "*.bmp", "*.tga", "*.webp"},
             QDir::Files, QDir::Name))
        sorted.emplace(naturalKey(name), folder.filePath(name).toStdString());
    std::vector<std::string> files;
    files.reserve(sorted.size());
    for (const auto& entry : sorted)
        files.push_back(entry.second);
    return files;
}

std::uint64_t stampOf(const std::vector<std::string>& files) {
    Hasher hasher;
    for (const std::string& file : files) {
        const QFileInfo info(QString::fromStdString(file));
        hasher.text(file).value(info.size()).value(info.lastModified().toMSecsSinceEpoch());
    }
    return hasher.result();
}

Result<FootagePtr> openFootage(const std::string& reference) {
    const QFileInfo wanted(QString::fromStdString(matchCase(reference)));
    const std::vector<std::string> files = filesOfFootage(reference);
    if (files.empty())
        return Error{{}, {}, wanted.isDir() ? "has no photographs yet" : "is missing"};
    if (wanted.isFile() && isVideoFile(files.front()))
        return openVideo(files.front());

    // A gap in a sequence is a missing frame, which keeps its time. In a folder it is nothing.
    auto stills = std::make_shared<Stills>(files, wanted.isDir() ? largestPhotographSide : 0);
    const std::vector<double> numbers =
        wanted.exists() ? std::vector<double>() : numbersOf(stills->names, reference);
    for (std::size_t i = 0; i < files.size(); ++i)
        stills->starts.push_back(numbers.empty() ? static_cast<double>(i)
                                                 : numbers[i] - numbers.front());
    stills->starts.push_back(stills->starts.back() + 1);
    if (const Result<ImagePtr> only =
            wanted.isFile() ? stills->picture(0, Footage::Detail::Full) : ImagePtr();
        !only)
        return only.error();
    return FootagePtr(stills);
}

} // namespace ember
