#include "ui/viewport/debug_overlay_painting.h"

#include "ui/theme/theme.h"
#include "ui/widgets/color_picker.h"

#include <QPainter>

namespace ember::ui::overlay {
namespace {

constexpr double legendMargin = 3 * theme::gap;
constexpr double legendPadding = 2 * theme::gap;
constexpr double swatchWidth = 18;
constexpr double minInsetImagePixels = 99;
constexpr double maxInsetImagePixels = 132;

void paintDebugMark(QPainter& painter, const Projector& projector,
                    const sim::DebugOverlay::Mark& mark) {
    const QColor color = toQColor(mark.color);
    for (const geometry::Polyline& line : mark.lines) {
        const QList<QLineF> segments = projector.project(line);
        if (mark.filled) {
            QPolygonF polygon;
            for (const QLineF& piece : segments)
                polygon << piece.p1() << piece.p2();
            painter.setPen(Qt::NoPen);
            painter.setBrush(theme::withOpacity(color, 0.22));
            painter.drawPolygon(polygon);
        }
        const bool isFaint = mark.filled || mark.color.a < 1;
        painter.setPen(QPen(mark.filled ? theme::withOpacity(color, 0.5) : color, isFaint ? 1 : 2));
        painter.drawLines(segments);
    }
}

void paintDebugLegend(QPainter& painter, const sim::DebugOverlay& debugOverlay,
                      QPointF bottomLeft) {
    std::vector<std::pair<QString, QColor>> rows;
    for (const std::string& note : debugOverlay.notes)
        rows.emplace_back(QString::fromStdString(note), QColor());
    for (const sim::DebugOverlay::Mark& mark : debugOverlay.marks)
        rows.emplace_back(QString::fromStdString(mark.label), toQColor(mark.color));

    const QFontMetricsF metrics(painter.font());
    const double lineHeight = metrics.height() + 1;
    double width = 0;
    for (const auto& [text, color] : rows)
        width =
            std::max(width, metrics.horizontalAdvance(text) + (color.isValid() ? swatchWidth : 0));
    const QSizeF size(width + 2 * legendPadding,
                      lineHeight * static_cast<double>(rows.size()) + 2 * legendPadding);
    const QRectF box(bottomLeft - QPointF(0, size.height()), size);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::withOpacity(theme::window, 0.92));
    painter.drawRoundedRect(box, 4, 4);

    QPointF cursor = box.topLeft() + QPointF(legendPadding, legendPadding);
    for (const auto& [text, color] : rows) {
        if (color.isValid())
            painter.fillRect(
                QRectF(cursor + QPointF(0, lineHeight / 2 - 2), QSizeF(swatchWidth - 6, 3)), color);
        painter.setPen(theme::text);
        painter.drawText(cursor + QPointF(color.isValid() ? swatchWidth : 0, metrics.ascent()),
                         text);
        cursor.ry() += lineHeight;
    }
}

void paintInsetImage(QPainter& painter, const sim::DebugOverlay& debugOverlay, QPointF bottomLeft,
                     double side) {
    const image::Image& image = *debugOverlay.image;
    const QRectF disc(bottomLeft - QPointF(0, side), QSizeF(side, side));
    painter.drawImage(
        disc, QImage(&image.pixels[0].r, image.width, image.height, QImage::Format_RGBA8888));
    const QRectF caption(disc.left(), disc.top() - theme::rowHeight, disc.width(),
                         theme::rowHeight - 2);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::withOpacity(theme::window, 0.92));
    painter.drawRoundedRect(caption, 4, 4);
    painter.setPen(theme::text);
    painter.drawText(caption, Qt::AlignCenter, QString::fromStdString(debugOverlay.caption));
}

} // namespace

void paintDebugOverlay(QPainter& painter, const Projector& projector,
                       const sim::DebugOverlay& debugOverlay, const QRectF& area) {
    for (const sim::DebugOverlay::Mark& mark : debugOverlay.marks)
        paintDebugMark(painter, projector, mark);

    // The legend and the image use separate corners, which keeps a small viewport's middle clear.
    if (!debugOverlay.notes.empty() || !debugOverlay.marks.empty())
        paintDebugLegend(painter, debugOverlay,
                         area.bottomLeft() + QPointF(legendMargin, -legendMargin));
    const double side = std::clamp(area.height() / 3, minInsetImagePixels, maxInsetImagePixels);
    if (debugOverlay.image)
        paintInsetImage(painter, debugOverlay,
                        area.bottomRight() - QPointF(legendMargin + side, legendMargin), side);
}

} // namespace ember::ui::overlay
