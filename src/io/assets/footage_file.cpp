#include "io/assets/footage_file.h"

#include "core/hash.h"
#include "core/text.h"
#include "io/assets/footage_frame_cache.h"
#include "io/assets/image_file.h"
#include "io/assets/png_chunks.h"
#include "io/files/file_reference.h"
#include "io/files/files.h"

#include <QFile>
#include <QFileInfo>
#include <fmt/format.h>

#include <map>
#include <numeric>

namespace ember::io {
namespace {

constexpr int footageThumbnailSide = 160;

/// Stop-motion photographs have far more pixels than the film needs, so they are downscaled.
constexpr int maxPhotographSide = 4096;

class ImageSequenceFootage : public image::Footage {
public:
    ImageSequenceFootage(std::vector<std::string> files, int maxSide)
        : files_(std::move(files)), maxSide_(maxSide) {
        for (const std::string& file : files_) {
            fileNames.push_back(split(file, '/').back());
            fileStamps_.push_back(modificationStampOf({file}));
        }
    }

    Result<image::ImagePtr> readFrame(std::size_t index, Detail detail) const override {
        const int side = detail == Detail::Thumbnail ? footageThumbnailSide : maxSide_;
        const std::uint64_t key = hashCombine(fileStamps_[index], side);
        if (image::ImagePtr cached = FootageFrameCache::shared().find(key))
            return cached;
        const Result<std::string> bytes = readFile(files_[index], maxAssetBytes);
        Result<image::Image> image =
            bytes ? decodeImage(*bytes, {.downscaleTo = side}) : bytes.error();
        if (!image)
            return Error{files_[index],
                         {},
                         files_.size() == 1
                             ? image.error().message
                             : fmt::format("has the frame {}, which {}", inQuotes(fileNames[index]),
                                           image.error().message)};
        image::ImagePtr decoded = std::make_shared<const image::Image>(std::move(*image));
        FootageFrameCache::shared().insert(key, decoded);
        return decoded;
    }

private:
    std::vector<std::string> files_;
    std::vector<std::uint64_t> fileStamps_;
    int maxSide_;
};

/// Reads enough of a file to tell whether it is animated.
std::string readFileHead(const std::string& path) {
    constexpr qint64 headBytes = 1 << 20;
    QFile file(QString::fromStdString(path));
    return file.open(QIODevice::ReadOnly) ? file.read(headBytes).toStdString() : "";
}

bool isAnimatedWebp(std::string_view head) {
    constexpr std::size_t flagsOffset = 20;
    constexpr unsigned animationFlag = 2;
    return head.size() > flagsOffset && head.substr(8).starts_with("WEBPVP8X") &&
           (static_cast<unsigned>(head[flagsOffset]) & animationFlag) != 0;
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
    const std::string head = readFileHead(path);
    return isAnimatedWebp(head) || findPngChunk(head, "acTL");
}

Result<image::FootagePtr> openFootage(const std::string& reference, int maxSide) {
    const QFileInfo wanted(QString::fromStdString(resolvePathCase(reference)));
    const std::vector<std::string> files = resolveReference(reference);
    if (files.empty())
        return Error{{}, {}, wanted.isDir() ? "has no photographs yet" : "is missing"};
    if (const std::string& file = files.front(); wanted.isFile() && isAnimatedFile(file))
        return isAnimatedWebp(readFileHead(file)) ? openAnimatedWebp(file)
                                                  : openVideo(file, maxSide);

    // A gap in a sequence's numbering is a missing frame, which still takes time. A folder's
    // numbering is ignored.
    auto stills =
        std::make_shared<ImageSequenceFootage>(files, wanted.isDir() ? maxPhotographSide : maxSide);
    if (wanted.exists()) {
        stills->startTimes.resize(files.size());
        std::iota(stills->startTimes.begin(), stills->startTimes.end(), 0);
    } else {
        const std::map<std::int64_t, std::string> frames = framesOfSequence(reference);
        for (const auto& frame : frames)
            stills->startTimes.push_back(static_cast<double>(frame.first - frames.begin()->first));
    }
    stills->startTimes.push_back(stills->startTimes.back() + 1);
    if (const Result<image::ImagePtr> only =
            wanted.isFile() ? stills->readFrame(0, image::Footage::Detail::Full)
                            : image::ImagePtr();
        !only)
        return only.error();
    return image::FootagePtr(stills);
}

} // namespace ember::io
