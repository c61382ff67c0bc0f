#include "ui/footage/picture_loader.h"

#include "algo/procedural/sprites.h"

namespace ember {

PictureLoader::PictureLoader(Footage::Detail detail, std::size_t mostKept)
    : detail_(detail), mostKept_(mostKept) {}

/// Only one frame loads at a time, so scrubbing builds up no queue.
std::optional<QImage> PictureLoader::find(const FootagePtr& footage, std::size_t index) {
    const Wanted wanted(footage, index);
    if (const auto known = kept_.find(wanted); known != kept_.end()) {
        known->second.lastUse = ++uses_;
        return known->second.image;
    }
    if (std::exchange(isBusy_, true))
        return std::nullopt;

    thread_.start([this, wanted] {
        const Result<ImagePtr> read =
            wanted.first ? wanted.first->picture(wanted.second, detail_) : placeholderImage();
        const ImagePtr picture = read ? *read : placeholderImage();
        QImage image = QImage(&picture->pixels.front().x, picture->width, picture->height,
                              QImage::Format_RGBA8888)
                           .convertToFormat(QImage::Format_ARGB32_Premultiplied);
        if (detail_ == Footage::Detail::Small)
            image = image.scaledToHeight(120, Qt::SmoothTransformation);
        QMetaObject::invokeMethod(
            this,
            [=, this] {
                if (kept_.size() == mostKept_)
                    kept_.erase(std::ranges::min_element(
                        kept_, {}, [](const auto& entry) { return entry.second.lastUse; }));
                kept_[wanted] = {image, ++uses_};
                isBusy_ = false;
                Q_EMIT arrived();
            },
            Qt::QueuedConnection);
    });
    return std::nullopt;
}

} // namespace ember
