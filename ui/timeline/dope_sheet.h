#pragma once

#include "ui/timeline/key_layout.h"

namespace ember::ui {

/// Lays keys out in rows. An object's summary row moves the keys of all its tracks at a given time.
class DopeSheet : public KeyLayout {
public:
    using KeyLayout::KeyLayout;

    void paintBackground(QPainter& painter) const override;
    void paintKeys(QPainter& painter) const override;
    model::KeySelection keysAt(QPointF point) const override;
    model::KeySelection keysIn(const QRectF& box) const override;
    std::span<const ListedTrack> tracksAt(QPointF point) const override;
    void panVertically(double pixels) override { list_.scroll(pixels); }
};

} // namespace ember::ui
