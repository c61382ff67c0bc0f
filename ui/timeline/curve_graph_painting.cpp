#include "ui/timeline/curve_graph.h"

#include "core/parallel.h"
#include "ui/theme/theme.h"
#include "ui/timeline/time_ruler.h"
#include "ui/widgets/number_field.h"

#include <QPainter>

namespace ember::ui {
namespace {

/// Coordinates are clamped to this, so that drawing stays fast when a curve goes far off screen.
constexpr double maxCurveCoordinate = 20'000;

/// With more selected keys than this, handles would be clutter and are not drawn.
constexpr std::size_t maxKeysWithHandles = 60;

/// The number of columns between samples when curves are rasterized in bulk.
constexpr int bulkSampleStride = 4;

/// More curves than this cannot be told apart, and are drawn at half resolution.
constexpr std::size_t maxFullResolutionTracks = 150;

} // namespace

void CurveGraph::paintBackground(QPainter& painter) const {
    if (list_.tracks().empty())
        return;
    const ValueScale scale = viewScale();
    const double step = niceStep(28 / scale.pixelsPerUnit);
    const std::int64_t last = std::llround(scale.valueAt(axis_.area.top()) / step);
    for (std::int64_t line = std::llround(scale.valueAt(axis_.area.bottom()) / step); line <= last;
         ++line) {
        const double value = static_cast<double>(line) * step;
        const double y = std::round(scale.yOf(value));
        painter.fillRect(QRectF(axis_.area.left(), y, axis_.area.width(), 1),
                         theme::withOpacity(theme::text, line == 0 ? 0.16 : 0.05));
        painter.setPen(theme::dimText);
        if (y - painter.fontMetrics().height() > axis_.area.top())
            painter.drawText(QPointF(axis_.area.left() + theme::gap, y - 3),
                             formatFieldNumber(value, 6) +
                                 (showsSpeed && !normalised ? " /s" : ""));
    }
}

void CurveGraph::paintKeys(QPainter& painter) const {
    // Selected tracks are drawn on top, and in full detail if there are few of them.
    std::vector<const ListedTrack*> shown = visibleTracks();
    const auto selected =
        std::stable_partition(shown.begin(), shown.end(), [this](const ListedTrack* listed) {
            return selectedTimes(listed->ref).empty();
        });
    std::span<const ListedTrack*> detailed = shown;
    if (shown.size() > maxDetailedTracks) {
        const std::size_t selectedCount = shown.end() - selected;
        detailed = detailed.last(selectedCount <= maxDetailedTracks / 4 ? selectedCount : 0);
        paintBulkCurves(painter, std::span(shown).first(shown.size() - detailed.size()));
    }

    for (const ListedTrack* listed : detailed) {
        if (!listed->track->modifiers().empty())
            paintCurves(painter, *listed, false);
        paintCurves(painter, *listed, true);
    }
    for (const ListedTrack* listed : detailed)
        paintKeyPoints(painter, *listed);

    if (model::countKeys(session_.selectedKeys()) > maxKeysWithHandles)
        return;
    for (const ListedTrack* listed : shown)
        paintHandles(painter, *listed);
}

QColor CurveGraph::colorOf(const ListedTrack& listed, int curve) const {
    const QColor color = listed.color(curveCount(*listed.track) == 1 ? 3 : curve);
    const bool isDimmed = !session_.selectedKeys().empty() && selectedTimes(listed.ref).empty();
    return isDimmed ? theme::mixColors(color, theme::sunken, 0.5) : color;
}

void CurveGraph::paintCurves(QPainter& painter, const ListedTrack& listed, bool modified) const {
    const ValueScale scale = scaleOf(listed.ref);
    std::vector<QPolygonF> lines(curveCount(*listed.track));
    for (int column = 0; column <= axis_.area.width(); ++column) {
        const double x = axis_.area.left() + column;
        const glm::dvec4 values = plottedValue(*listed.track, axis_.timeAt(x), modified);
        for (int curve = 0; curve < std::ssize(lines); ++curve)
            lines[curve] << QPointF(
                x, std::clamp(scale.yOf(values[curve]), -maxCurveCoordinate, maxCurveCoordinate));
    }

    // On a track with modifiers, the unmodified curve through the keys is dashed.
    for (int curve = 0; curve < std::ssize(lines); ++curve) {
        painter.setPen(QPen(theme::withOpacity(colorOf(listed, curve), modified ? 1 : 0.7), 0,
                            modified ? Qt::SolidLine : Qt::DashLine));
        painter.drawPolyline(lines[curve]);
    }
}

void CurveGraph::paintKeyPoints(QPainter& painter, const ListedTrack& listed) const {
    const std::set<Ticks>& selected = selectedTimes(listed.ref);
    const curves::KeyList keys = keysBetween(*listed.track, axis_.area.left() - hitRadiusPixels,
                                             axis_.area.right() + hitRadiusPixels);
    const int size = std::ssize(keys) > axis_.area.toRect().width() / 16 ? 3 : 6;
    for (const curves::Key& key : keys) {
        for (int curve = 0; curve < curveCount(*listed.track); ++curve) {
            const QRect square(
                (keyPosition(listed, key, curve) - QPointF(size, size) / 2).toPoint(),
                QSize(size, size));
            painter.fillRect(square, selected.contains(key.time) ? theme::accent : theme::text);
        }
    }
}

void CurveGraph::paintHandles(QPainter& painter, const ListedTrack& listed) const {
    for (const Ticks time : selectedTimes(listed.ref)) {
        const curves::Key key = listed.track->keyAt(time).value();
        for (const bool out : {false, true}) {
            if (const std::optional<QPointF> tip = handlePosition(listed, key, out)) {
                painter.setPen(theme::withOpacity(theme::accent, 0.8));
                painter.drawLine(keyPosition(listed, key), *tip);
                painter.setBrush(key.handleType >= curves::HandleType::Aligned ? theme::accent
                                                                               : theme::sunken);
                painter.drawEllipse(*tip, 3, 3);
            }
        }
    }
}

void CurveGraph::paintBulkCurves(QPainter& painter, std::span<const ListedTrack*> shown) const {
    const double ratio = shown.size() > maxFullResolutionTracks ? 0.5 : 1;
    QImage image((axis_.area.size() * ratio).toSize(), QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    auto* pixels = reinterpret_cast<QRgb*>(image.bits());

    // What is drawn first stays in front: selected tracks, and keys before curves.
    std::vector tracks(shown.begin(), shown.end());
    const auto unselected =
        std::stable_partition(tracks.begin(), tracks.end(), [this](const ListedTrack* listed) {
            return !selectedTimes(listed->ref).empty();
        });

    constexpr std::size_t bands = 4;
    forEachChunk(image.width(), chunkCount(image.width(), bands), [&](Chunk chunk) {
        BandRasterizer band(pixels, image.size(), static_cast<int>(chunk.begin),
                            static_cast<int>(chunk.end));
        std::vector<Ticks> times;
        for (int column = band.begin(); column < band.end() + bulkSampleStride;
             column += bulkSampleStride)
            times.push_back(axis_.timeAt(axis_.area.left() + column / ratio));

        for (const auto group :
             {std::span(tracks.begin(), unselected), std::span(unselected, tracks.end())}) {
            for (const ListedTrack* listed : group)
                rasterizeKeys(band, *listed, ratio);
            for (const ListedTrack* listed : group)
                rasterizeCurves(band, *listed, ratio, times);
        }
    });
    painter.drawImage(axis_.area.topLeft().toPoint(), image.scaled(image.size() / ratio));
}

CurveGraph::ValueScale CurveGraph::pixelScaleOf(const model::TrackRef& track, double ratio) const {
    const ValueScale scale = scaleOf(track);
    return {(scale.yOfZero - axis_.area.top()) * ratio, scale.pixelsPerUnit * ratio};
}

void CurveGraph::rasterizeKeys(BandRasterizer& band, const ListedTrack& listed,
                               double ratio) const {
    const model::Track& track = *listed.track;
    const ValueScale scale = pixelScaleOf(listed.ref, ratio);
    const std::set<Ticks>& selected = selectedTimes(listed.ref);
    const bool allSelected = selected.size() == track.keys().size();
    const double left = axis_.area.left();
    const int radius = static_cast<int>(ratio);
    const QRgb accentRgb = theme::accent.rgb();
    const QRgb plainRgb = colorOf(listed, 0).lighter(130).rgb();

    for (const curves::Key& key :
         keysBetween(track, left + band.begin() / ratio - 1, left + band.end() / ratio + 1)) {
        const QRgb color = allSelected || selected.contains(key.time) ? accentRgb : plainRgb;
        const glm::dvec4 values = plottedValue(track, key);
        for (int curve = 0; curve < curveCount(track); ++curve)
            band.drawDot(static_cast<int>((axis_.xOf(key.time) - left) * ratio),
                         scale.yOf(values[curve]), radius, color);
    }
}

void CurveGraph::rasterizeCurves(BandRasterizer& band, const ListedTrack& listed, double ratio,
                                 std::span<const Ticks> times) const {
    std::vector<glm::dvec4> values(times.size());
    std::transform(times.begin(), times.end(), values.begin(),
                   [&](Ticks time) { return plottedValue(*listed.track, time, true); });

    const ValueScale scale = pixelScaleOf(listed.ref, ratio);

    for (int curve = 0; curve < curveCount(*listed.track); ++curve) {
        const QRgb color = colorOf(listed, curve).rgb();
        for (int i = 0; i + 1 < std::ssize(values); ++i)
            band.drawLine(band.begin() + i * bulkSampleStride, bulkSampleStride,
                          scale.yOf(values[i][curve]), scale.yOf(values[i + 1][curve]), color);
    }
}

} // namespace ember::ui
