#pragma once

#include "ui/library/preset_painter.h"
#include "ui/library/presets.h"

#include <QTimer>
#include <QWidget>

namespace ember {

/// A card that plays a preset round and round, as fast as its frames arrive at first.
class PresetPreview : public QWidget {
    Q_OBJECT

public:
    PresetPreview(PresetPainter& painter, QWidget* parent);

    /// `still` shows until the first frame comes. `corner` is on the screen.
    void play(const SceneEntry& preset, const QImage& still, QPoint corner);
    void stop();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    PresetPainter& painter_;
    SceneEntry preset_;
    QImage still_;
    std::vector<QImage> frames_;
    std::size_t shown_ = 0;
    int waited_ = 0; ///< Ticks of the timer since a frame last came.
    QTimer timer_;
};

} // namespace ember
