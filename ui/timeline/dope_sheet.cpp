#include "ui/timeline/dope_sheet.h"

#include "ui/theme/theme.h"
#include "ui/widgets/common_widgets.h"

#include <QPainter>

namespace ember::ui {
namespace {

constexpr int glyphPixels = 14;

/// A key's shape tells how it interpolates: a diamond is smooth, a square steps, a triangle is
/// linear, and a circle eases.
enum class KeyGlyph { Diamond, Square, Triangle, Circle };
constexpr int glyphCount = 4;

KeyGlyph keyGlyphFor(curves::Interpolation interpolation) {
    if (interpolation.usesTangents())
        return KeyGlyph::Diamond;
    if (interpolation.isEasing())
        return KeyGlyph::Circle;
    return interpolation.method == curves::InterpolationMethod::Step ? KeyGlyph::Square
                                                                     : KeyGlyph::Triangle;
}

QPixmap renderKeyGlyph(KeyGlyph glyph, const QColor& color, double pixelRatio) {
    QPixmap pixmap(QSize(glyphPixels, glyphPixels) * pixelRatio);
    pixmap.setDevicePixelRatio(pixelRatio);
    pixmap.fill(Qt::transparent);

    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(glyphPixels / 2.0, glyphPixels / 2.0);
    painter.setPen(theme::window);
    painter.setBrush(color);
    if (glyph == KeyGlyph::Diamond)
        drawDiamond(painter, {}, 6);
    else if (glyph == KeyGlyph::Square)
        painter.drawRect(QRectF(-4.5, -4.5, 9, 9));
    else if (glyph == KeyGlyph::Triangle)
        painter.drawPolygon(QPolygonF({{-4, -5.5}, {6, 0}, {-4, 5.5}}));
    else
        painter.drawEllipse(QPointF(), 5, 5);
    return pixmap;
}

} // namespace

void DopeSheet::paintBackground(QPainter& painter) const {
    const auto [first, last] = list_.visibleRows();
    for (std::size_t i = first; i < last; ++i) {
        const QRectF band(axis_.area.left(), list_.rowCentreY(i) - 9.5, axis_.area.width(), 19);
        painter.fillRect(band,
                         theme::withOpacity(theme::text, list_.rows()[i].isObject() ? 0.06 : 0.02));
        if (const ChannelList::Row& row = list_.rows()[i];
            row.isTrack() && row.tracks[0].isDriver())
            painter.fillRect(band.adjusted(0, 8.5, 0, -8.5),
                             theme::withOpacity(theme::driven, 0.6));
    }
}

void DopeSheet::paintKeys(QPainter& painter) const {
    std::vector<QPixmap> glyphs;
    for (const QColor& color :
         {theme::mixColors(theme::text, theme::dimText, 0.3), theme::accent}) {
        for (int glyph = 0; glyph < glyphCount; ++glyph)
            glyphs.push_back(renderKeyGlyph(static_cast<KeyGlyph>(glyph), color,
                                            painter.device()->devicePixelRatioF()));
    }

    // Each pixel column gets at most one glyph, and a selected key takes priority.
    const double left = axis_.area.left() - glyphPixels;
    const double right = axis_.area.right() + glyphPixels;
    const auto [first, last] = list_.visibleRows();
    for (std::size_t i = first; i < last; ++i) {
        const ChannelList::Row& row = list_.rows()[i];
        std::vector<int> columns(static_cast<std::size_t>(right - left) + 2, -1);
        for (const ListedTrack& listed : row.tracks) {
            const std::set<Ticks>& selected = selectedTimes(listed.ref);
            for (const curves::Key& key : keysBetween(*listed.track, left, right)) {
                const KeyGlyph glyph =
                    row.isTrack() ? keyGlyphFor(key.interpolation) : KeyGlyph::Diamond;
                int& column = columns[std::lround(axis_.xOf(key.time) - left)];
                column = std::max(column, static_cast<int>(glyph) +
                                              (selected.contains(key.time) ? glyphCount : 0));
            }
        }

        const QPoint origin =
            QPointF(left - glyphPixels / 2.0, list_.rowCentreY(i) - glyphPixels / 2.0).toPoint();
        for (int x = 0; x < std::ssize(columns); ++x) {
            if (columns[x] >= 0)
                painter.drawPixmap(origin + QPoint(x, 0), glyphs[columns[x]]);
        }
    }
}

model::KeySelection DopeSheet::keysAt(QPointF point) const {
    std::optional<Ticks> nearest;
    const auto distanceTo = [&](Ticks time) { return std::abs(axis_.xOf(time) - point.x()); };
    for (const ListedTrack& listed : tracksAt(point)) {
        for (const curves::Key& key :
             keysBetween(*listed.track, point.x() - hitRadiusPixels, point.x() + hitRadiusPixels)) {
            if (!nearest || distanceTo(key.time) < distanceTo(*nearest))
                nearest = key.time;
        }
    }

    model::KeySelection keys;
    for (const ListedTrack& listed : tracksAt(point)) {
        if (nearest && listed.track->keyAt(*nearest))
            keys[listed.ref] = {*nearest};
    }
    return keys;
}

model::KeySelection DopeSheet::keysIn(const QRectF& box) const {
    model::KeySelection keys;
    for (std::size_t i = 0; i < list_.rows().size(); ++i) {
        if (list_.rowCentreY(i) < box.top() || list_.rowCentreY(i) > box.bottom())
            continue;
        for (const ListedTrack& listed : list_.rows()[i].tracks) {
            for (const curves::Key& key : keysBetween(*listed.track, box.left(), box.right()))
                keys[listed.ref].insert(key.time);
        }
    }
    return keys;
}

std::span<const ListedTrack> DopeSheet::tracksAt(QPointF point) const {
    const ChannelList::Row* row = list_.rowAt(point.y());
    return row ? row->tracks : std::span<const ListedTrack>();
}

} // namespace ember::ui
