#include "ui/library/preset_preview.h"

#include "ui/theme/theme.h"

#include <QPainter>
#include <QScreen>

namespace ember::ui {
namespace {

constexpr int captionHeight = 28;

/// After this many timer ticks without a new frame, the preview is assumed complete and loops.
constexpr int previewIdleTicksBeforeLoop = 8;

} // namespace

PresetPreview::PresetPreview(PresetRenderer& renderer, QWidget* parent)
    : QWidget(parent, Qt::ToolTip | Qt::WindowTransparentForInput), renderer_(renderer) {
    setObjectName("presetPreview");
    setFixedSize(PresetRenderer::previewSize + QSize(2, captionHeight + 1));
    timer_.setInterval(1000 / PresetRenderer::previewFramesPerSecond);
    connect(&timer_, &QTimer::timeout, this, [this] {
        ++ticksSinceLastFrame_;
        if (frameIndex_ + 1 < frames_.size())
            ++frameIndex_;
        else if (ticksSinceLastFrame_ > previewIdleTicksBeforeLoop)
            frameIndex_ = 0;
        update();
    });
    connect(&renderer, &PresetRenderer::previewFrameReady, this,
            [this](const QString& path, int index, const QImage& image) {
                if (path == preset_.path && index == std::ssize(frames_)) {
                    frames_.push_back(image);
                    ticksSinceLastFrame_ = 0;
                }
            });
}

void PresetPreview::play(const SceneEntry& preset, const QImage& still, QPoint corner) {
    preset_ = preset;
    still_ = still;
    frames_.clear();
    frameIndex_ = 0;
    renderer_.requestPreview(preset.path);

    const QRect available = parentWidget()->screen()->availableGeometry();
    move(std::min(corner.x(), available.right() - width()),
         std::min(corner.y(), available.bottom() - height()));
    show();
    timer_.start();
}

void PresetPreview::stop() {
    hide();
    timer_.stop();
    preset_ = {};
    frames_.clear();
    renderer_.requestPreview({});
}

void PresetPreview::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme::window);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(QRect({1, 1}, PresetRenderer::previewSize),
                      frames_.empty() ? still_ : frames_[frameIndex_]);
    painter.setPen(theme::hover);
    painter.drawRect(rect().adjusted(0, 0, -1, -1));

    const QRect caption(2 * theme::gap, height() - captionHeight, width() - 4 * theme::gap,
                        captionHeight);
    painter.setPen(theme::text);
    painter.drawText(caption, Qt::AlignVCenter,
                     fontMetrics().elidedText(preset_.title, Qt::ElideRight, 140));
    painter.setPen(theme::dimText);
    painter.drawText(caption, Qt::AlignVCenter | Qt::AlignRight, tr("Drag in, or double-click"));
}

} // namespace ember::ui
