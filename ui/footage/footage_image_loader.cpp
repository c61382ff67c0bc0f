#include "ui/footage/footage_image_loader.h"

#include "algo/procedural/sprites.h"

namespace ember::ui {

FootageImageLoader::FootageImageLoader(image::Footage::Detail detail, std::size_t capacity)
    : detail_(detail), capacity_(capacity) {}

/// Only one frame loads at a time, so scrubbing builds up no queue.
std::optional<QImage> FootageImageLoader::request(const image::FootagePtr& footage,
                                                  std::size_t index) {
    const CacheKey cacheKey(footage, index);
    if (const auto cached = cache_.find(cacheKey); cached != cache_.end()) {
        cached->second.lastUse = ++useCounter_;
        return cached->second.image;
    }
    if (std::exchange(isBusy_, true))
        return std::nullopt;

    thread_.start([this, cacheKey] {
        const Result<image::ImagePtr> read =
            cacheKey.first ? cacheKey.first->readFrame(cacheKey.second, detail_)
                           : procedural::placeholderImage();
        const image::ImagePtr decoded = read ? *read : procedural::placeholderImage();
        QImage image = QImage(&decoded->pixels.front().x, decoded->width, decoded->height,
                              QImage::Format_RGBA8888)
                           .convertToFormat(QImage::Format_ARGB32_Premultiplied);
        if (detail_ == image::Footage::Detail::Thumbnail)
            image = image.scaledToHeight(120, Qt::SmoothTransformation);
        QMetaObject::invokeMethod(
            this,
            [=, this] {
                if (cache_.size() == capacity_)
                    cache_.erase(std::ranges::min_element(
                        cache_, {}, [](const auto& entry) { return entry.second.lastUse; }));
                cache_[cacheKey] = {image, ++useCounter_};
                isBusy_ = false;
                Q_EMIT loaded();
            },
            Qt::QueuedConnection);
    });
    return std::nullopt;
}

} // namespace ember::ui
