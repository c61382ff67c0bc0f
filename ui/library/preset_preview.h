#pragma once

#include "ui/library/preset_renderer.h"
#include "ui/library/presets.h"

#include <QTimer>
#include <QWidget>

namespace ember::ui {

/// A popup that plays a preset in a loop. The first pass plays only as fast as frames are rendered.
class PresetPreview : public QWidget {
    Q_OBJECT

public:
    PresetPreview(PresetRenderer& renderer, QWidget* parent);

    /// `still` is shown until the first frame arrives. `corner` is in screen coordinates.
    void play(const SceneEntry& preset, const QImage& still, QPoint corner);
    void stop();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    PresetRenderer& renderer_;
    SceneEntry preset_;
    QImage still_;
    std::vector<QImage> frames_;
    std::size_t frameIndex_ = 0;
    int ticksSinceLastFrame_ = 0; ///< Ticks of `timer_`.
    QTimer timer_;
};

} // namespace ember::ui
