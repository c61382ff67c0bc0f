#include "ui/viewport/insight_overlay.h"

#include "ui/theme/theme.h"
#include "ui/widgets/color_picker.h"

#include <QPainter>

namespace ember::overlay {
namespace {

constexpr double legendMargin = 3 * theme::gap;
constexpr double legendPadding = 2 * theme::gap;
constexpr double swatchWidth = 18;
constexpr double leastPicturePixels = 99;
constexpr double mostPicturePixels = 132;

void paintMark(QPainter& painter, const Projector& projector, const Insight::Mark& mark) {
    const QColor color = toQColor(mark.color);
    for (const Polyline& line : mark.lines) {
        const QList<QLineF> pieces = projector.project(line);
        if (mark.filled) {
            QPolygonF polygon;
            for (const QLineF& piece : pieces)
                polygon << piece.p1() << piece.p2();
            painter.setPen(Qt::NoPen);
            painter.setBrush(theme::faded(color, 0.22));
            painter.drawPolygon(polygon);
        }
        const bool isFaint = mark.filled || mark.color.a < 1;
        painter.setPen(QPen(mark.filled ? theme::faded(color, 0.5) : color, isFaint ? 1 : 2));
        painter.drawLines(pieces);
    }
}

void paintLegend(QPainter& painter, const Insight& insight, QPointF bottomLeft) {
    std::vector<std::pair<QString, QColor>> rows;
    for (const std::string& note : insight.notes)
        rows.emplace_back(QString::fromStdString(note), QColor());
    for (const Insight::Mark& mark : insight.marks)
        rows.emplace_back(QString::fromStdString(mark.label), toQColor(mark.color));

    const QFontMetricsF metrics(painter.font());
    const double pitch = metrics.height() + 1;
    double width = 0;
    for (const auto& [text, color] : rows)
        width =
            std::max(width, metrics.horizontalAdvance(text) + (color.isValid() ? swatchWidth : 0));
    const QSizeF size(width + 2 * legendPadding,
                      pitch * static_cast<double>(rows.size()) + 2 * legendPadding);
    const QRectF box(bottomLeft - QPointF(0, size.height()), size);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::faded(theme::window, 0.92));
    painter.drawRoundedRect(box, 4, 4);

    QPointF place = box.topLeft() + QPointF(legendPadding, legendPadding);
    for (const auto& [text, color] : rows) {
        if (color.isValid())
            painter.fillRect(QRectF(place + QPointF(0, pitch / 2 - 2), QSizeF(swatchWidth - 6, 3)),
                             color);
        painter.setPen(theme::text);
        painter.drawText(place + QPointF(color.isValid() ? swatchWidth : 0, metrics.ascent()),
                         text);
        place.ry() += pitch;
    }
}

void paintPicture(QPainter& painter, const Insight& insight, QPointF bottomLeft, double side) {
    const Image& picture = *insight.picture;
    const QRectF disc(bottomLeft - QPointF(0, side), QSizeF(side, side));
    painter.drawImage(
        disc, QImage(&picture.pixels[0].r, picture.width, picture.height, QImage::Format_RGBA8888));
    const QRectF caption(disc.left(), disc.top() - theme::rowHeight, disc.width(),
                         theme::rowHeight - 2);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::faded(theme::window, 0.92));
    painter.drawRoundedRect(caption, 4, 4);
    painter.setPen(theme::text);
    painter.drawText(caption, Qt::AlignCenter, QString::fromStdString(insight.caption));
}

} // namespace

void paintInsight(QPainter& painter, const Projector& projector, const Insight& insight,
                  const QRectF& area) {
    for (const Insight::Mark& mark : insight.marks)
        paintMark(painter, projector, mark);

    // The legend and the image use separate corners, which keeps a small viewport's middle clear.
    if (!insight.notes.empty() || !insight.marks.empty())
        paintLegend(painter, insight, area.bottomLeft() + QPointF(legendMargin, -legendMargin));
    const double side = std::clamp(area.height() / 3, leastPicturePixels, mostPicturePixels);
    if (insight.picture)
        paintPicture(painter, insight,
                     area.bottomRight() - QPointF(legendMargin + side, legendMargin), side);
}

} // namespace ember::overlay
