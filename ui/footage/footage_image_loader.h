#pragma once

#include "algo/image/footage.h"

#include <QImage>
#include <QObject>
#include <QThreadPool>

#include <map>

namespace ember::ui {

/// Loads and caches footage frames in the background, so that painting never blocks.
class FootageImageLoader : public QObject {
    Q_OBJECT

public:
    FootageImageLoader(image::Footage::Detail detail, std::size_t capacity);

    /// Returns nothing until the frame is cached; call again after `loaded`. A corrupt frame gives
    /// the placeholder image.
    std::optional<QImage> request(const image::FootagePtr& footage, std::size_t index);

Q_SIGNALS:
    void loaded();

private:
    using CacheKey = std::pair<image::FootagePtr, std::size_t>;
    struct CacheEntry {
        QImage image;
        std::uint64_t lastUse;
    };

    image::Footage::Detail detail_;
    std::size_t capacity_;
    std::map<CacheKey, CacheEntry> cache_;
    std::uint64_t useCounter_ = 0;
    bool isBusy_ = false;
    QThreadPool thread_; ///< Declared last, so that it is joined before the rest is destroyed.
};

} // namespace ember::ui
