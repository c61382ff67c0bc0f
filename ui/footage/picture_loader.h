#pragma once

#include "algo/image/footage.h"

#include <QImage>
#include <QObject>
#include <QThreadPool>

#include <map>

namespace ember {

/// Loads and caches footage frames in the background, so that painting never blocks.
class PictureLoader : public QObject {
    Q_OBJECT

public:
    PictureLoader(Footage::Detail detail, std::size_t mostKept);

    /// Returns nothing until the frame is cached; call again after `loaded`. A corrupt frame gives
    /// the placeholder image.
    std::optional<QImage> find(const FootagePtr& footage, std::size_t index);

Q_SIGNALS:
    void arrived();

private:
    using Wanted = std::pair<FootagePtr, std::size_t>;
    struct Kept {
        QImage image;
        std::uint64_t lastUse;
    };

    Footage::Detail detail_;
    std::size_t mostKept_;
    std::map<Wanted, Kept> kept_;
    std::uint64_t uses_ = 0;
    bool isBusy_ = false;
    QThreadPool thread_; ///< Declared last, so that it is joined before the rest is destroyed.
};

} // namespace ember
