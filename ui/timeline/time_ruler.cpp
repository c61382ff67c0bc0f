#include "ui/timeline/time_ruler.h"

#include "ui/theme/theme.h"

#include <QPainter>
#include <fmt/format.h>

#include <cmath>

namespace ember::ui {

namespace {

/// A number of frames that divides a second, or else a round number of seconds.
std::int64_t timecodeStep(double minFrames, Rate frames) {
    const std::int64_t perSecond = std::llround(frames.perSecond());
    for (std::int64_t step = std::llround(std::ceil(minFrames)); step < perSecond; ++step) {
        if (perSecond % step == 0)
            return step;
    }
    return perSecond *
           std::llround(niceStep(std::max(1.0, minFrames / static_cast<double>(perSecond))));
}

} // namespace

double niceStep(double minimum) {
    const double decade = std::pow(10, std::floor(std::log10(minimum)));
    for (const double multiple : {1, 2, 5}) {
        if (decade * multiple >= minimum)
            return decade * multiple;
    }
    return decade * 10;
}

QString formatTimecode(std::int64_t frame, Rate frames) {
    const std::int64_t perSecond = std::llround(frames.perSecond());
    const std::int64_t seconds = std::abs(frame) / perSecond;
    return QString::fromStdString(fmt::format("{}{:02}:{:02}:{:02}:{:02}", frame < 0 ? "-" : "",
                                              seconds / 3600, seconds / 60 % 60, seconds % 60,
                                              std::abs(frame) % perSecond));
}

QString TimeRuler::labelOf(std::int64_t frame) const {
    return showsTimecode ? formatTimecode(frame, frames) : QString::number(frame);
}

std::vector<std::int64_t> TimeRuler::labelledFrames() const {
    const double labelPixels = showsTimecode ? 100 : 52;
    const double pixelsPerFrame = axis.pixelsPerSecond / frames.perSecond();
    const double minFrames = std::max(1.0, labelPixels / pixelsPerFrame);
    const std::int64_t step =
        showsTimecode ? timecodeStep(minFrames, frames) : std::llround(niceStep(minFrames));
    const std::int64_t last = frames.indexAt(axis.timeAt(axis.area.right() + labelPixels));

    std::vector<std::int64_t> labelled;
    for (std::int64_t frame =
             floorDivide(frames.indexAt(axis.timeAt(axis.area.left())), step) * step;
         frame <= last; frame += step)
        labelled.push_back(frame);
    return labelled;
}

void TimeRuler::paintGrid(QPainter& painter) const {
    painter.fillRect(scaleRect(), theme::panel);
    for (const std::int64_t frame : labelledFrames()) {
        const double x = std::round(axis.xOf(frames.timeOf(frame)));
        painter.fillRect(QRectF(x, axis.area.top(), 1, axis.area.height()),
                         theme::withOpacity(theme::text, 0.06));
    }
}

void TimeRuler::paintPlaybackRange(QPainter& painter, Interval range) const {
    const QColor shade = theme::withOpacity(Qt::black, 0.25);
    const QRectF& area = axis.area;
    const auto edge = [&](Ticks time) {
        return std::round(std::clamp(axis.xOf(time), area.left(), area.right()));
    };
    painter.fillRect(QRectF(area.topLeft(), QPointF(edge(range.begin), area.bottom())), shade);
    painter.fillRect(QRectF(QPointF(edge(range.end), area.top()), area.bottomRight()), shade);
}

void TimeRuler::paintSimulatedRange(QPainter& painter, Ticks until) const {
    const double left = std::max(axis.xOf(0), axis.area.left());
    const double right = std::min(axis.xOf(until), axis.area.right());
    if (until != distantFuture && right > left)
        painter.fillRect(QRectF(left, axis.area.top() - 2, right - left, 2),
                         theme::withOpacity(theme::animated, 0.7));
}

void TimeRuler::paintScale(QPainter& painter, Ticks time) const {
    const auto boxAt = [&](Ticks at, int padding) {
        const int half =
            painter.fontMetrics().horizontalAdvance(labelOf(frames.indexAt(at))) / 2 + padding;
        return QRectF(std::round(axis.xOf(at)) - half + 0.5, scaleRect().top() + 3, 2 * half,
                      rulerHeight - 8);
    };
    const QString label = labelOf(frames.indexAt(time));
    const QRectF tab = boxAt(time, 7);

    painter.setPen(theme::dimText);
    for (const std::int64_t frame : labelledFrames()) {
        if (const QRectF box = boxAt(frames.timeOf(frame), 2);
            scaleRect().contains(box) && !box.intersects(tab))
            painter.drawText(box, Qt::AlignCenter, labelOf(frame));
    }

    painter.fillRect(QRectF(tab.center().x() - 0.5, tab.bottom(), 1, axis.area.bottom()),
                     theme::accent);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::accent);
    painter.drawRoundedRect(tab, 4, 4);
    painter.setPen(theme::window);
    painter.drawText(tab, Qt::AlignCenter, label);
}

} // namespace ember::ui
