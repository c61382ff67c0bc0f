#include "ui/timeline/clip_strip_view.h"

#include "kinds/all_authoring.h"
#include "ui/theme/theme.h"
#include "ui/widgets/color_picker.h"
#include "ui/widgets/common_widgets.h"

#include <QPainter>

namespace ember::ui {
namespace {

constexpr int clipRowPixels = 20;
constexpr double clipEndPixels = 5;

} // namespace

void ClipStripView::rebuild() {
    const model::Document& document = session_.document();
    owner_ = session_.focus().object;
    const model::Object* object = document.findReferenced(owner_);
    const auto* provider = object ? kinds::toolOf<authoring::ClipStripProvider>(*object) : nullptr;
    strips_ =
        provider ? provider->clipStrips(document, *object) : std::vector<authoring::ClipStrip>();
}

int ClipStripView::height() const {
    return static_cast<int>(std::min(strips_.size(), maxRows)) * clipRowPixels;
}

/// Clamped to near the view, because QPainter is slow with huge shapes.
double ClipStripView::xOf(double seconds) const {
    return std::clamp(axis_.xOf(toTicks(seconds)), axis_.area.left() - 1e4,
                      axis_.area.right() + 1e4);
}

QRectF ClipStripView::barRect(std::size_t index) const {
    const double left = xOf(strips_[index].start);
    return {left, area.top() + static_cast<double>(index % maxRows) * clipRowPixels + 2,
            std::max(xOf(strips_[index].end) - left, 3 * clipEndPixels), clipRowPixels - 3};
}

std::optional<std::size_t> ClipStripView::clipAt(QPointF point) const {
    for (std::size_t i = strips_.size();
         area.contains(point) && point.x() >= axis_.area.left() && i-- > 0;) {
        if (barRect(i).adjusted(0, -1, clipEndPixels, 1).contains(point))
            return i;
    }
    return std::nullopt;
}

bool ClipStripView::isOnResizeHandle(std::size_t index, QPointF point) const {
    return point.x() > barRect(index).right() - clipEndPixels;
}

std::unique_ptr<DragTool> ClipStripView::makeDragTool(std::size_t index, QPointF from) const {
    const authoring::ClipStrip strip = strips_[index];
    const bool resizes = isOnResizeHandle(index, from);
    const model::PropertyPath propertyPath = *model::PropertyPath::find(
        session_.document().at(owner_).kind(), strip.path + (resizes ? ".length" : ".start"));
    const auto preview = [=, this, id = owner_](QPointF point, Qt::KeyboardModifiers) {
        const Rate frames = session_.settings().frameRate();
        const double moved = (resizes ? strip.end : strip.start) + axis_.secondsAt(point.x()) -
                             axis_.secondsAt(from.x());
        const double snapped = toSeconds(frames.snap(toTicks(moved)));
        const double value =
            resizes ? std::max(snapped - strip.start, toSeconds(frames.timeOf(1))) : snapped;
        session_.previewValues({{id, propertyPath, propertyPath.property().clamped(value)}});
    };
    return std::make_unique<EditDragTool>(
        session_, resizes ? QObject::tr("Set a clip's length") : QObject::tr("Move clip"), preview);
}

void ClipStripView::revealInInspector(std::size_t index) const {
    Q_EMIT session_.revealFieldRequested(QString::fromStdString(strips_[index].path));
}

QString ClipStripView::tooltipAt(QPointF point) const {
    const std::optional<std::size_t> index = clipAt(point);
    if (!index)
        return {};
    for (const auto& [seconds, name] : strips_[*index].events) {
        if (std::abs(xOf(seconds) - point.x()) <= clipEndPixels)
            return QObject::tr("Sends %1").arg(QString::fromStdString(name));
    }
    return QObject::tr("Drag to move the clip, or drag its end to set its length.");
}

void ClipStripView::paint(QPainter& painter) const {
    if (area.isEmpty())
        return;
    painter.save();
    painter.fillRect(area, theme::panel);
    theme::icon("character").paint(&painter, QRectF(20, area.top() + 3, 14, 14).toRect());
    painter.setPen(theme::text);
    drawElidedText(painter, {40, area.top(), axis_.area.left() - 44, clipRowPixels},
                   QObject::tr("Clips of %1")
                       .arg(QString::fromStdString(session_.document().at(owner_).displayName())));

    const QRectF band(axis_.area.left(), area.top(), axis_.area.width(), area.height());
    painter.setClipRect(band);
    painter.fillRect(band, theme::sunken);
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t i = 0; i < strips_.size(); ++i)
        paintBar(painter, i);
    painter.fillRect(QRectF(std::round(axis_.xOf(session_.time())), band.top(), 1, band.height()),
                     theme::accent);
    painter.restore();
}

/// Fades are drawn as ramps. A clip that never fades out continues as a thin line.
void ClipStripView::paintBar(QPainter& painter, std::size_t index) const {
    const authoring::ClipStrip& strip = strips_[index];
    const QRectF bar = barRect(index);
    const QColor color = theme::mixColors(theme::panel, toQColor(sim::markColor(index + 1)), 0.5);
    const double ramp = xOf(strip.start + strip.fade) - bar.left();
    painter.fillRect(bar, theme::withOpacity(color, 0.35));
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawPolygon(
        QPolygonF({bar.bottomLeft(), bar.topLeft() + QPointF(std::min(ramp, bar.width()), 0),
                   bar.topRight(), bar.bottomRight() + QPointF(strip.isEndless ? 0 : ramp, 0)}));
    if (strip.isEndless && bar.right() < axis_.area.right())
        painter.fillRect(
            QRectF(bar.bottomRight() - QPointF(0, 3), QPointF(axis_.area.right(), bar.bottom())),
            color);

    for (const double seconds : strip.loopStarts)
        painter.fillRect(QRectF(std::round(xOf(seconds)), bar.top(), 1, bar.height()),
                         theme::sunken);
    painter.setBrush(theme::text);
    for (const auto& event : strip.events) {
        const QPointF tickBase(xOf(event.first), bar.bottom());
        painter.drawPolygon(QPolygonF(
            {tickBase - QPointF(3, 0), tickBase - QPointF(0, 5), tickBase + QPointF(3, 0)}));
    }
    painter.setPen(theme::text);
    const QRectF visiblePart =
        bar & QRectF(axis_.area.left(), bar.top(), axis_.area.width(), bar.height());
    drawElidedText(painter, visiblePart.adjusted(theme::gap, 0, -2, 0),
                   QString::fromStdString(strip.label));
}

} // namespace ember::ui
