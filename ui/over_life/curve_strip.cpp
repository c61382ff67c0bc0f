#include "ui/over_life/curve_strip.h"

#include "algo/curves/key.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QMenu>
#include <QPainter>

namespace ember::ui {
namespace {

constexpr double tangentHandleLength = 42;

/// The smallest number of the form 1, 2 or 5 times a power of ten that is at least `size`.
double ceilToNiceNumber(double size) {
    const double unit = std::pow(10, std::floor(std::log10(size)));
    for (const double factor : {1, 2, 5}) {
        if (factor * unit >= size * (1 - 1e-9))
            return factor * unit;
    }
    return 10 * unit;
}

const std::vector<std::pair<const char*, std::vector<curves::UnitCurve::Point>>>& curvePresets() {
    static const std::vector<std::pair<const char*, std::vector<curves::UnitCurve::Point>>> curves{
        {"Fall", {{0, 1}, {1, 0}}},
        {"Rise", {{0, 0}, {1, 1}}},
        {"Fall late", {{0, 1}, {0.6, 1}, {1, 0}}},
        {"Rise quickly", {{0, 0}, {0.25, 0.75}, {1, 1}}},
        {"In and out", {{0, 0}, {0.15, 1}, {1, 0}}}};
    return curves;
}

} // namespace

CurveStrip::CurveStrip(const PropertyBinding& binding, bool detailed)
    : OverLifeStrip(binding, detailed) {
    setMinimumHeight(36);
}

glm::dvec2 CurveStrip::coordinatesOf(PointRef point) const {
    const curves::UnitCurve::Point& found = curveOf(point.second).points()[point.index];
    return {found.at, found.value};
}

QPointF CurveStrip::handlePosition(PointRef point, int side) const {
    const double slope = curveOf(point.second).slopesAt(point.index)[side < 0 ? 0 : 1];
    QLineF arm(screenPositionOf(point),
               toScreen(coordinatesOf(point) + glm::dvec2(1, slope) * (0.1 * side)));
    arm.setLength(tangentHandleLength);
    return arm.p2();
}

QPointF CurveStrip::toScreen(const glm::dvec2& coordinates) const {
    return {xOf(coordinates.x), plotRect().bottom() - (coordinates.y - visibleRange_.min) /
                                                          (visibleRange_.max - visibleRange_.min) *
                                                          plotRect().height()};
}

const curves::UnitCurve& CurveStrip::curveOf(bool second) const {
    return second ? value().as<curves::LifeCurve>().max.value()
                  : value().as<curves::LifeCurve>().min;
}

glm::dvec2 CurveStrip::fromScreen(QPointF at) const {
    return {(at.x() - plotRect().left()) / plotRect().width(),
            visibleRange_.lerp((plotRect().bottom() - at.y()) / plotRect().height())};
}

QPolygonF CurveStrip::polylineOf(const curves::UnitCurve& curve) const {
    const int segments = std::max(1, width() / 2);
    QPolygonF line;
    for (int i = 0; i <= segments; ++i)
        line.append(toScreen(
            {1.0 * i / segments, binding().property().clamped(curve.at(1.0 * i / segments))}));
    return line;
}

void CurveStrip::paintValueAxis(QPainter& painter) const {
    const QString unit = QString::fromStdString(binding().property().unit);
    const auto labelOf = [&](double number) {
        return (QString::number(number, 'g', 4) + ' ' + unit).trimmed();
    };
    if (!isDetailed()) {
        const double top = isRandomPair() || !curveOf(false).isConstant() ? visibleRange_.max
                                                                          : curveOf(false).at(0);
        QFont small = font();
        small.setPixelSize(10);
        painter.setFont(small);
        painter.setPen(theme::dimText);
        painter.drawText(plotRect().adjusted(0, 0, -2, 0), Qt::AlignRight | Qt::AlignVCenter,
                         value().as<curves::LifeCurve>().isConstant()
                             ? labelOf(top)
                             : tr("to %1").arg(labelOf(top)));
        return;
    }

    paintFractionAxis(painter);
    const double spacing = ceilToNiceNumber((visibleRange_.max - visibleRange_.min) * 24 /
                                            std::max(plotRect().height(), 24.0));
    for (auto i = std::llround(std::ceil(visibleRange_.min / spacing));
         static_cast<double>(i) * spacing <= visibleRange_.max + spacing / 100; ++i) {
        const double y = toScreen({0, static_cast<double>(i) * spacing}).y();
        painter.setPen(theme::withOpacity(theme::dimText, i == 0 ? 0.35 : 0.12));
        painter.drawLine(QLineF(plotRect().left(), y, plotRect().right(), y));
        painter.setPen(theme::dimText);
        painter.drawText(QRectF(0, y - 8, plotRect().left() - 10, 16),
                         Qt::AlignRight | Qt::AlignVCenter,
                         labelOf(static_cast<double>(i) * spacing));
    }
}

void CurveStrip::setSlopes(PointRef point, std::optional<glm::dvec2> slopes) {
    binding().set(withPoints<curves::LifeCurve>(
        value(), point.second, [&](auto& all) { all[point.index].slopes = slopes; }));
}

QRectF CurveStrip::plotRect() const {
    return isDetailed() ? QRectF(rect()).adjusted(60, 14, -60, -26)
                        : QRectF(rect()).adjusted(5, 5, -5, -5);
}

void CurveStrip::paint(QPainter& painter) const {
    const bool isDefault = !isDetailed() && value() == binding().property().defaultValue;
    const QColor color = isDefault ? theme::withOpacity(theme::dimText, 0.7) : theme::accent;
    const QPolygonF first = polylineOf(curveOf(false));
    const QPolygonF other = polylineOf(isRandomPair() ? curveOf(true) : curves::UnitCurve(0));
    QPolygonF area = first;
    std::copy(other.rbegin(), other.rend(), std::back_inserter(area));
    painter.setBrush(theme::withOpacity(color, isRandomPair() ? 0.25 : 0.1));
    painter.drawPolygon(area, Qt::WindingFill);
    paintValueAxis(painter);

    painter.setPen(QPen(color, isDetailed() ? 1.8 : 1.3));
    painter.drawPolyline(first);
    if (isRandomPair())
        painter.drawPolyline(other);

    painter.setPen(theme::text);
    painter.setBrush(theme::sunken);
    for (const int side : {-1, 1}) {
        if (isDetailed() && selected()) {
            painter.drawLine(screenPositionOf(*selected()), handlePosition(*selected(), side));
            painter.drawEllipse(handlePosition(*selected(), side), 3, 3);
        }
    }
    painter.setPen(Qt::NoPen);
    const double radius = isDetailed() ? 4.5 : 2.6;
    for (const PointRef point : points()) {
        painter.setBrush(point == selected() ? theme::text : color);
        painter.drawEllipse(screenPositionOf(point), radius, radius);
    }
}

void CurveStrip::valueChanged() {
    if (isDragging())
        return;
    model::Range span;
    for (const PointRef point : points())
        span = {std::min(span.min, coordinatesOf(point).y),
                std::max(span.max, coordinatesOf(point).y)};
    visibleRange_ = {span.min < -1e-9 ? -ceilToNiceNumber(-span.min) : 0,
                     span.max > 1e-9 ? ceilToNiceNumber(std::max(span.max, 0.1)) : 1};
    update();
}

bool CurveStrip::handleControlPress(QPointF at) {
    for (const int side : {-1, 1}) {
        if (!isDetailed() || !selected() ||
            QLineF(at, handlePosition(*selected(), side)).length() > 7)
            continue;

        // With Alt, the other handle stays where it is, which makes a corner.
        const PointRef point = *selected();
        const bool breaksTangents = QApplication::keyboardModifiers() & Qt::AltModifier;
        startDrag(at, [=, this, start = value(),
                       before = curveOf(point.second).slopesAt(point.index)](QPointF to) {
            const glm::dvec2 arm =
                (fromScreen(to) - coordinatesOf(point)) * static_cast<double>(side);
            const double slope = std::clamp(std::round(arm.y / std::max(arm.x, 1e-3) * 1000) / 1000,
                                            -curves::maxHandleExtent, curves::maxHandleExtent);
            glm::dvec2 slopes = breaksTangents ? before : glm::dvec2(slope);
            slopes[side < 0 ? 0 : 1] = slope;
            return withPoints<curves::LifeCurve>(
                start, point.second, [&](auto& all) { all[point.index].slopes = slopes; });
        });
        return true;
    }
    return false;
}

void CurveStrip::addContextActions(QMenu& menu, std::optional<PointRef> point) {
    if (point) {
        const auto slopeTo = [&](std::size_t index) {
            if (index >= curveOf(point->second).points().size())
                return 0.0;
            const glm::dvec2 step = coordinatesOf({point->second, index}) - coordinatesOf(*point);
            return std::abs(step.x) < 1e-3 ? 0
                                           : std::clamp(step.y / step.x, -curves::maxHandleExtent,
                                                        curves::maxHandleExtent);
        };
        const glm::dvec2 straight{slopeTo(point->index - 1), slopeTo(point->index + 1)};
        menu.addAction(tr("Smooth"), this, [=, this] { setSlopes(*point, std::nullopt); });
        menu.addAction(tr("Corner"), this, [=, this] { setSlopes(*point, straight); });
        menu.addAction(tr("Flat"), this, [=, this] { setSlopes(*point, glm::dvec2(0)); });
        return;
    }
    for (const auto& preset : curvePresets()) {
        menu.addAction(tr(preset.first), this, [this, points = preset.second]() mutable {
            for (curves::UnitCurve::Point& each : points)
                each.value = binding().property().clamped(each.value * visibleRange_.max);
            binding().set(curves::LifeCurve{curves::UnitCurve(points)});
        });
    }
}

bool CurveStrip::isOnSecondCurve(QPointF at) const {
    const glm::dvec2 coordinates = fromScreen(at);
    return std::abs(curveOf(true).at(coordinates.x) - coordinates.y) <=
           std::abs(curveOf(false).at(coordinates.x) - coordinates.y);
}

glm::dvec2 CurveStrip::coordinatesAt(QPointF at, const glm::dvec2& /*before*/) const {
    const double perUnit =
        std::round(200 / std::min(ceilToNiceNumber(visibleRange_.max - visibleRange_.min), 200.0));
    return {fractionAt(at.x()), std::round(fromScreen(at).y * perUnit) / perUnit};
}

model::Value CurveStrip::withCoordinates(const model::Value& value, PointRef point,
                                         const glm::dvec2& coordinates) const {
    return withPoints<curves::LifeCurve>(value, point.second, [&](auto& all) {
        all[point.index].at = coordinates.x;
        all[point.index].value = binding().property().clamped(coordinates.y);
    });
}

model::Value CurveStrip::withNewPoint(PointRef point, double fraction) const {
    return withPoints<curves::LifeCurve>(value(), point.second, [&](auto& all) {
        all.insert(all.begin() + static_cast<std::ptrdiff_t>(point.index),
                   {fraction, curveOf(point.second).at(fraction)});
    });
}

} // namespace ember::ui
