#include "ui/timeline/key_view.h"

#include "ui/theme/theme.h"
#include "ui/timeline/time_ruler.h"

#include <QPainter>

namespace ember::ui {

void KeyView::invalidate() {
    cacheIsStale_ = true;
    update();
}

void KeyView::repaintCache() {
    if (cache_.size() != size() * devicePixelRatioF())
        cache_ = QImage(size() * devicePixelRatioF(), QImage::Format_RGB32);
    cache_.setDevicePixelRatio(devicePixelRatioF());

    QPainter painter(&cache_);
    painter.setFont(font());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(0, 0, channelListWidth, rulerHeight, theme::panel);
    list_.paint(painter);
    sceneStrip_.paint(painter);
    cuts_.paint(painter);

    const TimeRuler ruler{axis_, session_.settings().frameRate(), session_.showsTimecode()};
    painter.setClipRect(channelListWidth, 0, width(), height());
    painter.fillRect(axis_.area, theme::sunken);
    ruler.paintGrid(painter);
    ruler.paintPlaybackRange(painter, playback_.range());

    painter.setClipRect(axis_.area);
    keyLayout().paintBackground(painter);
    sceneStrip_.paintMarkerLines(painter);
    bars_.paint(painter);
    keyLayout().paintKeys(painter);
    if (list_.rows().empty()) {
        const bool filtered = list_.onlySelected || !list_.filter.isEmpty();
        painter.setPen(theme::dimText);
        painter.drawText(axis_.area, Qt::AlignCenter | Qt::TextWordWrap,
                         filtered ? tr("No track matches the filter.")
                                  : tr("Nothing is keyed yet. Click a diamond in the inspector, or "
                                       "turn on auto-key and move something."));
    }
}

void KeyView::paintEvent(QPaintEvent* /*event*/) {
    if (std::exchange(cacheIsStale_, false) || cache_.devicePixelRatio() != devicePixelRatioF())
        repaintCache();

    QPainter painter(this);
    painter.drawImage(0, 0, cache_);
    clips_.paint(painter);
    states_.paint(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setClipRect(channelListWidth, 0, width(), height());
    const TimeRuler ruler{axis_, session_.settings().frameRate(), session_.showsTimecode()};
    ruler.paintSimulatedRange(painter, evaluator_.simulatedUntil());
    ruler.paintScale(painter, session_.time());
    painter.fillRect(QRectF(std::round(axis_.xOf(session_.time())), sceneStrip_.area.top(), 1,
                            sceneStrip_.area.height() + cuts_.area.height()),
                     theme::accent);
    tools_.paint(painter);
}

} // namespace ember::ui
