#pragma once

#include "algo/image/footage.h"

#include <QImage>
#include <QObject>
#include <QThreadPool>

#include <map>

namespace ember {

/// Gets pictures of footage for a widget to paint, without ever making it wait.
class PictureLoader : public QObject {
    Q_OBJECT

public:
    PictureLoader(Footage::Detail detail, std::size_t mostKept);

    /// Nothing until it has `arrived`; ask again then. A frame that is corrupt is the placeholder.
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
    QThreadPool thread_; ///< It comes last, so that it finishes first.
};

} // namespace ember
