#pragma once

#include "ui/timeline/key_layout.h"

namespace ember {

/// Keys in rows. An object's row sums up its tracks, and moves all their keys at one time.
class DopeSheet : public KeyLayout {
public:
    using KeyLayout::KeyLayout;

    void paintBackground(QPainter& painter) const override;
    void paintKeys(QPainter& painter) const override;
    KeySelection keysAt(QPointF point) const override;
    KeySelection keysIn(const QRectF& box) const override;
    std::span<const ListedTrack> tracksAt(QPointF point) const override;
    void panVertically(double pixels) override { list_.scroll(pixels); }
};

} // namespace ember
