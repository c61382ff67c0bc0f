#include "ui/timeline/key_view.h"

#include "ui/theme/theme.h"
#include "ui/timeline/ruler.h"

#include <QPainter>

namespace ember {

void KeyView::invalidate() {
    pictureIsStale_ = true;
    update();
}

void KeyView::paintSheet() {
    if (picture_.size() != size() * devicePixelRatioF())
        picture_ = QImage(size() * devicePixelRatioF(), QImage::Format_RGB32);
    picture_.setDevicePixelRatio(devicePixelRatioF());

    QPainter painter(&picture_);
    painter.setFont(font());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(0, 0, listPixels, rulerPixels, theme::panel);
    list_.paint(painter);

    const Ruler ruler{axis_, session_.settings().frames(), session_.showsTimecode()};
    painter.setClipRect(listPixels, 0, width(), height());
    painter.fillRect(axis_.area, theme::sunken);
    ruler.paintGrid(painter);
    ruler.paintRange(painter, playback_.range());

    painter.setClipRect(axis_.area);
    keyLayout().paintBackground(painter);
    strip_.paintWaveform(painter);
    strip_.paintMarkers(painter);
    keyLayout().paintKeys(painter);
    if (list_.tracks().empty()) {
        const bool filtered = list_.onlySelected || !list_.filter.isEmpty();
        painter.setPen(theme::dimText);
        painter.drawText(axis_.area, Qt::AlignCenter | Qt::TextWordWrap,
                         filtered ? tr("No track matches the filter.")
                                  : tr("Nothing is keyed yet. Click a diamond in the inspector, or "
                                       "turn on auto-key and move something."));
    }
}

void KeyView::paintEvent(QPaintEvent* /*event*/) {
    if (std::exchange(pictureIsStale_, false) || picture_.devicePixelRatio() != devicePixelRatioF())
        paintSheet();

    QPainter painter(this);
    painter.drawImage(0, 0, picture_);
    clips_.paint(painter);
    states_.paint(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setClipRect(listPixels, 0, width(), height());
    const Ruler ruler{axis_, session_.settings().frames(), session_.showsTimecode()};
    ruler.paintSimulated(painter, live_.simulatedUntil());
    ruler.paintScale(painter, session_.time());
    tools_.paint(painter);
}

} // namespace ember
