#include "io/assets/footage_file.h"

#include "core/hash.h"
#include "io/assets/footage_frame_cache.h"
#include "io/assets/image_file.h"
#include "io/files/file_reference.h"
#include "model/export_settings.h"

#include <QImageReader>
#include <fmt/format.h>

#include <mutex>

namespace ember::io {
namespace {

/// Each frame is composited over the previous frame, so seeking backwards decodes from the start.
class AnimatedWebpFootage : public image::Footage {
public:
    explicit AnimatedWebpFootage(std::string path)
        : path_(std::move(path)), stamp_(modificationStampOf({path_})) {}

    /// Decodes every frame once, since that is the only way to learn each frame's duration.
    Result<> buildIndex() {
        rewind();
        if (const QSize size = reader_->size();
            std::max(size.width(), size.height()) > model::maxImageSide)
            return Error{{}, {}, fmt::format("is more than {} pixels across", model::maxImageSide)};

        // Browsers show a frame that gives no duration for a tenth of a second.
        constexpr int defaultDelayMilliseconds = 100;
        startTimes = {0};
        for (int frame = 0, frames = reader_->imageCount(); frame < std::max(frames, 1); ++frame) {
            if (const Result<image::ImagePtr> picture = readNext(); !picture)
                return picture.error();
            const int delay = reader_->nextImageDelay();
            startTimes.push_back(startTimes.back() +
                                 (delay > 0 ? delay : defaultDelayMilliseconds) / 1000.0);
        }
        rate = static_cast<double>(frameCount()) / startTimes.back();
        return {};
    }

    Result<image::ImagePtr> readFrame(std::size_t index, Detail /*detail*/) const override {
        const std::lock_guard lock(mutex_);
        if (image::ImagePtr cached = FootageFrameCache::shared().find(hashCombine(stamp_, index)))
            return cached;
        if (index < next_)
            rewind();
        Result<image::ImagePtr> picture;
        while (picture && next_ <= index)
            picture = readNext();
        return picture;
    }

private:
    void rewind() const {
        reader_ = std::make_unique<QImageReader>(QString::fromStdString(path_), "webp");
        next_ = 0;
    }

    Result<image::ImagePtr> readNext() const {
        QImage decoded = reader_->read();
        if (decoded.isNull())
            return Error{path_,
                         {},
                         fmt::format("has frame {}, which cannot be decoded: {}", next_,
                                     reader_->errorString().toStdString())};
        image::ImagePtr image =
            std::make_shared<const image::Image>(imageFromQImage(std::move(decoded), {}));
        FootageFrameCache::shared().insert(hashCombine(stamp_, next_++), image);
        return image;
    }

    std::string path_;
    std::uint64_t stamp_;
    mutable std::mutex mutex_;
    mutable std::unique_ptr<QImageReader> reader_;
    mutable std::size_t next_ = 0;
};

} // namespace

Result<image::FootagePtr> openAnimatedWebp(const std::string& path) {
    auto webp = std::make_shared<AnimatedWebpFootage>(path);
    if (const Result<> indexed = webp->buildIndex(); !indexed)
        return indexed.error();
    return image::FootagePtr(webp);
}

} // namespace ember::io
