#include "io/assets/footage_file.h"

#include "core/hash.h"
#include "io/assets/image_file.h"
#include "io/assets/picture_cache.h"
#include "io/files/file_reference.h"
#include "model/export_settings.h"

#include <QImageReader>
#include <fmt/format.h>

#include <mutex>

namespace ember {
namespace {

/// Each frame is composited over the previous frame, so seeking backwards decodes from the start.
class AnimatedWebp : public Footage {
public:
    explicit AnimatedWebp(std::string path) : path_(std::move(path)), stamp_(stampOf({path_})) {}

    /// Decodes every frame once, since that is the only way to learn each frame's duration.
    Result<> index() {
        rewind();
        if (const QSize size = reader_->size();
            std::max(size.width(), size.height()) > largestImageSide)
            return Error{{}, {}, fmt::format("is more than {} pixels across", largestImageSide)};

        // Browsers show a frame that gives no duration for a tenth of a second.
        constexpr int usualMilliseconds = 100;
        starts = {0};
        for (int frame = 0, frames = reader_->imageCount(); frame < std::max(frames, 1); ++frame) {
            if (const Result<ImagePtr> picture = readNext(); !picture)
                return picture.error();
            const int delay = reader_->nextImageDelay();
            starts.push_back(starts.back() + (delay > 0 ? delay : usualMilliseconds) / 1000.0);
        }
        rate = static_cast<double>(count()) / starts.back();
        return {};
    }

    Result<ImagePtr> picture(std::size_t index, Detail /*detail*/) const override {
        const std::lock_guard lock(mutex_);
        if (ImagePtr known = PictureCache::shared().find(combine(stamp_, index)))
            return known;
        if (index < next_)
            rewind();
        Result<ImagePtr> picture;
        while (picture && next_ <= index)
            picture = readNext();
        return picture;
    }

private:
    void rewind() const {
        reader_ = std::make_unique<QImageReader>(QString::fromStdString(path_), "webp");
        next_ = 0;
    }

    Result<ImagePtr> readNext() const {
        QImage decoded = reader_->read();
        if (decoded.isNull())
            return Error{path_,
                         {},
                         fmt::format("has frame {}, which cannot be decoded: {}", next_,
                                     reader_->errorString().toStdString())};
        ImagePtr picture = std::make_shared<const Image>(imageFrom(std::move(decoded), {}));
        PictureCache::shared().keep(combine(stamp_, next_++), picture);
        return picture;
    }

    std::string path_;
    std::uint64_t stamp_;
    mutable std::mutex mutex_;
    mutable std::unique_ptr<QImageReader> reader_;
    mutable std::size_t next_ = 0;
};

} // namespace

Result<FootagePtr> openAnimatedWebp(const std::string& path) {
    auto webp = std::make_shared<AnimatedWebp>(path);
    if (const Result<> indexed = webp->index(); !indexed)
        return indexed.error();
    return FootagePtr(webp);
}

} // namespace ember
