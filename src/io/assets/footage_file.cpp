#include "io/assets/footage_file.h"

#include "core/hash.h"
#include "core/text.h"
#include "io/assets/image_file.h"
#include "io/assets/picture_cache.h"
#include "io/assets/png_chunks.h"
#include "io/files/file_reference.h"
#include "io/files/files.h"

#include <QFile>
#include <QFileInfo>
#include <fmt/format.h>

#include <map>
#include <numeric>

namespace ember {
namespace {

constexpr int smallPictureSide = 160;

/// Stop-motion photographs have far more pixels than the film needs, so they are downscaled.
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
            return Error{files_[index],
                         {},
                         files_.size() == 1
                             ? image.error().cause
                             : fmt::format("has the frame {}, which {}", inQuotes(names[index]),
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

/// Reads enough of a file to tell whether it is animated.
std::string headOf(const std::string& path) {
    constexpr qint64 headBytes = 1 << 20;
    QFile file(QString::fromStdString(path));
    return file.open(QIODevice::ReadOnly) ? file.read(headBytes).toStdString() : "";
}

bool isAnimatedWebp(std::string_view head) {
    constexpr std::size_t flagsAt = 20;
    constexpr unsigned animationFlag = 2;
    return head.size() > flagsAt && head.substr(8).starts_with("WEBPVP8X") &&
           (static_cast<unsigned>(head[flagsAt]) & animationFlag) != 0;
}

} // namespace

const std::vector<std::string>& videoExtensions() {
    static const std::vector<std::string> extensions{"mp4", "m4v", "mov",  "webm", "mkv", "avi",
                                                     "gif", "mpg", "mpeg", "ts",   "mts", "m2ts"};
    return extensions;
}

bool isVideoFile(const std::string& path) {
    return std::ranges::count(videoExtensions(), extensionOf(path)) > 0;
}

bool isAnimatedFile(const std::string& path) {
    if (isVideoFile(path))
        return true;
    const std::string head = headOf(path);
    return isAnimatedWebp(head) || pngChunk(head, "acTL");
}

Result<FootagePtr> openFootage(const std::string& reference, int largestSide) {
    const QFileInfo wanted(QString::fromStdString(matchCase(reference)));
    const std::vector<std::string> files = filesOf(reference);
    if (files.empty())
        return Error{{}, {}, wanted.isDir() ? "has no photographs yet" : "is missing"};
    if (const std::string& file = files.front(); wanted.isFile() && isAnimatedFile(file))
        return isAnimatedWebp(headOf(file)) ? openAnimatedWebp(file) : openVideo(file, largestSide);

    // A gap in a sequence's numbering is a missing frame, which still takes time. A folder's
    // numbering is ignored.
    auto stills =
        std::make_shared<Stills>(files, wanted.isDir() ? largestPhotographSide : largestSide);
    if (wanted.exists()) {
        stills->starts.resize(files.size());
        std::iota(stills->starts.begin(), stills->starts.end(), 0);
    } else {
        const std::map<std::int64_t, std::string> frames = framesOfSequence(reference);
        for (const auto& frame : frames)
            stills->starts.push_back(static_cast<double>(frame.first - frames.begin()->first));
    }
    stills->starts.push_back(stills->starts.back() + 1);
    if (const Result<ImagePtr> only =
            wanted.isFile() ? stills->picture(0, Footage::Detail::Full) : ImagePtr();
        !only)
        return only.error();
    return FootagePtr(stills);
}

} // namespace ember
