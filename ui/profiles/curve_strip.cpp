#include "ui/profiles/curve_strip.h"

#include "algo/curves/key.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QMenu>
#include <QPainter>

namespace ember {
namespace {

constexpr double handlePixels = 42;

/// The smallest number of the form 1, 2 or 5 times a power of ten that is at least `size`.
double roundAbove(double size) {
    const double unit = std::pow(10, std::floor(std::log10(size)));
    for (const double factor : {1, 2, 5}) {
        if (factor * unit >= size * (1 - 1e-9))
            return factor * unit;
    }
    return 10 * unit;
}

const std::vector<std::pair<const char*, std::vector<UnitCurve::Point>>>& readyCurves() {
    static const std::vector<std::pair<const char*, std::vector<UnitCurve::Point>>> curves{
        {"Fall", {{0, 1}, {1, 0}}},
        {"Rise", {{0, 0}, {1, 1}}},
        {"Fall late", {{0, 1}, {0.6, 1}, {1, 0}}},
        {"Rise quickly", {{0, 0}, {0.25, 0.75}, {1, 1}}},
        {"In and out", {{0, 0}, {0.15, 1}, {1, 0}}}};
    return curves;
}

} // namespace

CurveStrip::CurveStrip(const Binding& binding, bool detailed) : ProfileStrip(binding, detailed) {
    setMinimumHeight(36);
}

glm::dvec2 CurveStrip::numbersOf(PointRef point) const {
    const UnitCurve::Point& found = lineOf(point.second).points()[point.index];
    return {found.at, found.value};
}

QPointF CurveStrip::handleOf(PointRef point, int side) const {
    const double slope = lineOf(point.second).slopesAt(point.index)[side < 0 ? 0 : 1];
    QLineF arm(positionOf(point), toScreen(numbersOf(point) + glm::dvec2(1, slope) * (0.1 * side)));
    arm.setLength(handlePixels);
    return arm.p2();
}

QPointF CurveStrip::toScreen(const glm::dvec2& numbers) const {
    return {xOf(numbers.x), plot().bottom() - (numbers.y - shown_.min) / (shown_.max - shown_.min) *
                                                  plot().height()};
}

const UnitCurve& CurveStrip::lineOf(bool second) const {
    return second ? value().as<Profile>().max.value() : value().as<Profile>().min;
}

glm::dvec2 CurveStrip::fromScreen(QPointF at) const {
    return {(at.x() - plot().left()) / plot().width(),
            shown_.at((plot().bottom() - at.y()) / plot().height())};
}

QPolygonF CurveStrip::outlineOf(const UnitCurve& curve) const {
    const int pieces = std::max(1, width() / 2);
    QPolygonF line;
    for (int i = 0; i <= pieces; ++i)
        line.append(
            toScreen({1.0 * i / pieces, binding().property().limited(curve.at(1.0 * i / pieces))}));
    return line;
}

void CurveStrip::paintValueScale(QPainter& painter) const {
    const QString unit = QString::fromStdString(binding().property().unit);
    const auto labelOf = [&](double number) {
        return (QString::number(number, 'g', 4) + ' ' + unit).trimmed();
    };
    if (!isDetailed()) {
        const double top = isPair() || !lineOf(false).isLevel() ? shown_.max : lineOf(false).at(0);
        QFont small = font();
        small.setPixelSize(10);
        painter.setFont(small);
        painter.setPen(theme::dimText);
        painter.drawText(plot().adjusted(0, 0, -2, 0), Qt::AlignRight | Qt::AlignVCenter,
                         value().as<Profile>().isLevel() ? labelOf(top)
                                                         : tr("to %1").arg(labelOf(top)));
        return;
    }

    paintShareScale(painter);
    const double spacing =
        roundAbove((shown_.max - shown_.min) * 24 / std::max(plot().height(), 24.0));
    for (auto i = std::llround(std::ceil(shown_.min / spacing));
         static_cast<double>(i) * spacing <= shown_.max + spacing / 100; ++i) {
        const double y = toScreen({0, static_cast<double>(i) * spacing}).y();
        painter.setPen(theme::faded(theme::dimText, i == 0 ? 0.35 : 0.12));
        painter.drawLine(QLineF(plot().left(), y, plot().right(), y));
        painter.setPen(theme::dimText);
        painter.drawText(QRectF(0, y - 8, plot().left() - 10, 16),
                         Qt::AlignRight | Qt::AlignVCenter,
                         labelOf(static_cast<double>(i) * spacing));
    }
}

void CurveStrip::setSlopes(PointRef point, std::optional<glm::dvec2> slopes) {
    binding().set(withPoints<Profile>(value(), point.second,
                                      [&](auto& all) { all[point.index].slopes = slopes; }));
}

QRectF CurveStrip::plot() const {
    return isDetailed() ? QRectF(rect()).adjusted(60, 14, -60, -26)
                        : QRectF(rect()).adjusted(5, 5, -5, -5);
}

void CurveStrip::paint(QPainter& painter) const {
    const bool isPlain = !isDetailed() && value() == binding().property().initial;
    const QColor color = isPlain ? theme::faded(theme::dimText, 0.7) : theme::accent;
    const QPolygonF first = outlineOf(lineOf(false));
    const QPolygonF other = outlineOf(isPair() ? lineOf(true) : UnitCurve(0));
    QPolygonF area = first;
    std::copy(other.rbegin(), other.rend(), std::back_inserter(area));
    painter.setBrush(theme::faded(color, isPair() ? 0.25 : 0.1));
    painter.drawPolygon(area, Qt::WindingFill);
    paintValueScale(painter);

    painter.setPen(QPen(color, isDetailed() ? 1.8 : 1.3));
    painter.drawPolyline(first);
    if (isPair())
        painter.drawPolyline(other);

    painter.setPen(theme::text);
    painter.setBrush(theme::sunken);
    for (const int side : {-1, 1}) {
        if (isDetailed() && selected()) {
            painter.drawLine(positionOf(*selected()), handleOf(*selected(), side));
            painter.drawEllipse(handleOf(*selected(), side), 3, 3);
        }
    }
    painter.setPen(Qt::NoPen);
    const double radius = isDetailed() ? 4.5 : 2.6;
    for (const PointRef point : points()) {
        painter.setBrush(point == selected() ? theme::text : color);
        painter.drawEllipse(positionOf(point), radius, radius);
    }
}

void CurveStrip::valueChanged() {
    if (isDragging())
        return;
    Range span;
    for (const PointRef point : points())
        span = {std::min(span.min, numbersOf(point).y), std::max(span.max, numbersOf(point).y)};
    shown_ = {span.min < -1e-9 ? -roundAbove(-span.min) : 0,
              span.max > 1e-9 ? roundAbove(std::max(span.max, 0.1)) : 1};
    update();
}

bool CurveStrip::pressExtra(QPointF at) {
    for (const int side : {-1, 1}) {
        if (!isDetailed() || !selected() || QLineF(at, handleOf(*selected(), side)).length() > 7)
            continue;

        // With Alt, the other handle stays where it is, which makes a corner.
        const PointRef point = *selected();
        const bool alone = QApplication::keyboardModifiers() & Qt::AltModifier;
        startDrag(at, [=, this, start = value(),
                       before = lineOf(point.second).slopesAt(point.index)](QPointF to) {
            const glm::dvec2 arm = (fromScreen(to) - numbersOf(point)) * static_cast<double>(side);
            const double slope = std::clamp(std::round(arm.y / std::max(arm.x, 1e-3) * 1000) / 1000,
                                            -largestHandle, largestHandle);
            glm::dvec2 slopes = alone ? before : glm::dvec2(slope);
            slopes[side < 0 ? 0 : 1] = slope;
            return withPoints<Profile>(start, point.second,
                                       [&](auto& all) { all[point.index].slopes = slopes; });
        });
        return true;
    }
    return false;
}

void CurveStrip::addActions(QMenu& menu, std::optional<PointRef> point) {
    if (point) {
        const auto slopeTo = [&](std::size_t index) {
            if (index >= lineOf(point->second).points().size())
                return 0.0;
            const glm::dvec2 step = numbersOf({point->second, index}) - numbersOf(*point);
            return std::abs(step.x) < 1e-3
                       ? 0
                       : std::clamp(step.y / step.x, -largestHandle, largestHandle);
        };
        const glm::dvec2 straight{slopeTo(point->index - 1), slopeTo(point->index + 1)};
        menu.addAction(tr("Smooth"), this, [=, this] { setSlopes(*point, std::nullopt); });
        menu.addAction(tr("Corner"), this, [=, this] { setSlopes(*point, straight); });
        menu.addAction(tr("Flat"), this, [=, this] { setSlopes(*point, glm::dvec2(0)); });
        return;
    }
    for (const auto& ready : readyCurves()) {
        menu.addAction(tr(ready.first), this, [this, points = ready.second]() mutable {
            for (UnitCurve::Point& each : points)
                each.value = binding().property().limited(each.value * shown_.max);
            binding().set(Profile{UnitCurve(points)});
        });
    }
}

bool CurveStrip::isOnSecondLine(QPointF at) const {
    const glm::dvec2 numbers = fromScreen(at);
    return std::abs(lineOf(true).at(numbers.x) - numbers.y) <=
           std::abs(lineOf(false).at(numbers.x) - numbers.y);
}

glm::dvec2 CurveStrip::numbersAt(QPointF at, const glm::dvec2& /*before*/) const {
    const double perUnit = std::round(200 / std::min(roundAbove(shown_.max - shown_.min), 200.0));
    return {shareAt(at.x()), std::round(fromScreen(at).y * perUnit) / perUnit};
}

Value CurveStrip::withNumbers(const Value& value, PointRef point, const glm::dvec2& numbers) const {
    return withPoints<Profile>(value, point.second, [&](auto& all) {
        all[point.index].at = numbers.x;
        all[point.index].value = binding().property().limited(numbers.y);
    });
}

Value CurveStrip::withNewPoint(PointRef point, double share) const {
    return withPoints<Profile>(value(), point.second, [&](auto& all) {
        all.insert(all.begin() + static_cast<long>(point.index),
                   {share, lineOf(point.second).at(share)});
    });
}

} // namespace ember
