#include "ui/timeline/clip_strips.h"

#include "kinds/all_authoring.h"
#include "ui/theme/theme.h"
#include "ui/widgets/color_picker.h"
#include "ui/widgets/small_widgets.h"

#include <QPainter>

namespace ember {
namespace {

constexpr int clipRowPixels = 20;
constexpr double clipEndPixels = 5;

} // namespace

void ClipStrips::rebuild() {
    const Document& document = session_.document();
    owner_ = session_.focus().object;
    const Object* object = document.follow(owner_);
    const auto* provider = object ? toolOf<ClipStripProvider>(*object) : nullptr;
    stints_ = provider ? provider->stints(document, *object) : std::vector<Stint>();
}

int ClipStrips::height() const {
    return static_cast<int>(std::min(stints_.size(), mostRows)) * clipRowPixels;
}

/// Clamped to near the view, because QPainter is slow with huge shapes.
double ClipStrips::xOf(double seconds) const {
    return std::clamp(axis_.xOf(toTicks(seconds)), axis_.area.left() - 1e4,
                      axis_.area.right() + 1e4);
}

QRectF ClipStrips::barOf(std::size_t index) const {
    const double left = xOf(stints_[index].start);
    return {left, area.top() + static_cast<double>(index % mostRows) * clipRowPixels + 2,
            std::max(xOf(stints_[index].end) - left, 3 * clipEndPixels), clipRowPixels - 3};
}

std::optional<std::size_t> ClipStrips::clipAt(QPointF point) const {
    for (std::size_t i = stints_.size();
         area.contains(point) && point.x() >= axis_.area.left() && i-- > 0;) {
        if (barOf(i).adjusted(0, -1, clipEndPixels, 1).contains(point))
            return i;
    }
    return std::nullopt;
}

bool ClipStrips::isOnEnd(std::size_t index, QPointF point) const {
    return point.x() > barOf(index).right() - clipEndPixels;
}

std::unique_ptr<DragTool> ClipStrips::toolFor(std::size_t index, QPointF from) const {
    const Stint stint = stints_[index];
    const bool sizes = isOnEnd(index, from);
    const Slot slot = *Slot::find(session_.document().at(owner_).kind(),
                                  stint.path + (sizes ? ".length" : ".start"));
    const auto preview = [=, this, id = owner_](QPointF point, Qt::KeyboardModifiers) {
        const Rate frames = session_.settings().frames();
        const double moved = (sizes ? stint.end : stint.start) + axis_.secondsAt(point.x()) -
                             axis_.secondsAt(from.x());
        const double snapped = toSeconds(frames.snap(toTicks(moved)));
        const double value =
            sizes ? std::max(snapped - stint.start, toSeconds(frames.timeOf(1))) : snapped;
        session_.previewValues({{id, slot, slot.property().limited(value)}});
    };
    return std::make_unique<EditTool>(
        session_, sizes ? QObject::tr("Set a clip's length") : QObject::tr("Move clip"), preview);
}

void ClipStrips::reveal(std::size_t index) const {
    Q_EMIT session_.fieldWanted(QString::fromStdString(stints_[index].path));
}

QString ClipStrips::tipAt(QPointF point) const {
    const std::optional<std::size_t> index = clipAt(point);
    if (!index)
        return {};
    for (const auto& [seconds, name] : stints_[*index].events) {
        if (std::abs(xOf(seconds) - point.x()) <= clipEndPixels)
            return QObject::tr("Sends %1").arg(QString::fromStdString(name));
    }
    return QObject::tr("Drag to move the clip, or drag its end to set its length.");
}

void ClipStrips::paint(QPainter& painter) const {
    if (area.isEmpty())
        return;
    painter.save();
    painter.fillRect(area, theme::panel);
    theme::icon("character").paint(&painter, QRectF(20, area.top() + 3, 14, 14).toRect());
    painter.setPen(theme::text);
    writeElided(painter, {40, area.top(), axis_.area.left() - 44, clipRowPixels},
                QObject::tr("Clips of %1")
                    .arg(QString::fromStdString(session_.document().at(owner_).displayName())));

    const QRectF band(axis_.area.left(), area.top(), axis_.area.width(), area.height());
    painter.setClipRect(band);
    painter.fillRect(band, theme::sunken);
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t i = 0; i < stints_.size(); ++i)
        paintBar(painter, i);
    painter.fillRect(QRectF(std::round(axis_.xOf(session_.time())), band.top(), 1, band.height()),
                     theme::accent);
    painter.restore();
}

/// Fades are drawn as ramps. A clip that never fades out continues as a thin line.
void ClipStrips::paintBar(QPainter& painter, std::size_t index) const {
    const Stint& stint = stints_[index];
    const QRectF bar = barOf(index);
    const QColor color = theme::mixed(theme::panel, toQColor(markColor(index + 1)), 0.5);
    const double ramp = xOf(stint.start + stint.fade) - bar.left();
    painter.fillRect(bar, theme::faded(color, 0.35));
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawPolygon(
        QPolygonF({bar.bottomLeft(), bar.topLeft() + QPointF(std::min(ramp, bar.width()), 0),
                   bar.topRight(), bar.bottomRight() + QPointF(stint.goesOn ? 0 : ramp, 0)}));
    if (stint.goesOn && bar.right() < axis_.area.right())
        painter.fillRect(
            QRectF(bar.bottomRight() - QPointF(0, 3), QPointF(axis_.area.right(), bar.bottom())),
            color);

    for (const double seconds : stint.laps)
        painter.fillRect(QRectF(std::round(xOf(seconds)), bar.top(), 1, bar.height()),
                         theme::sunken);
    painter.setBrush(theme::text);
    for (const auto& event : stint.events) {
        const QPointF foot(xOf(event.first), bar.bottom());
        painter.drawPolygon(
            QPolygonF({foot - QPointF(3, 0), foot - QPointF(0, 5), foot + QPointF(3, 0)}));
    }
    painter.setPen(theme::text);
    const QRectF seen =
        bar & QRectF(axis_.area.left(), bar.top(), axis_.area.width(), bar.height());
    writeElided(painter, seen.adjusted(theme::gap, 0, -2, 0), QString::fromStdString(stint.label));
}

} // namespace ember
