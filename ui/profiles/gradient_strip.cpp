#include "ui/profiles/gradient_strip.h"

#include "ui/theme/theme.h"
#include "ui/widgets/color_picker.h"

#include <QMenu>
#include <QPainter>

namespace ember {
namespace {

constexpr int inlineBarHeight = 24;

const std::vector<std::pair<const char*, std::vector<Ramp::Point>>>& readyRamps() {
    static const std::vector<std::pair<const char*, std::vector<Ramp::Point>>> ramps{
        {"Fade out", {{0, {1, 1, 1, 1}}, {1, {1, 1, 1, 0}}}},
        {"Fire", {{0, {1, 0.92, 0.6, 1}}, {0.35, {1, 0.5, 0.1, 1}}, {1, {0.55, 0.07, 0.02, 0}}}},
        {"Ice", {{0, {0.92, 0.98, 1, 1}}, {0.4, {0.35, 0.7, 1, 1}}, {1, {0.15, 0.2, 0.8, 0}}}},
        {"Rainbow",
         {{0, {1, 0.25, 0.25, 1}},
          {0.25, {1, 0.85, 0.2, 1}},
          {0.5, {0.25, 0.9, 0.4, 1}},
          {0.75, {0.2, 0.55, 1, 1}},
          {1, {0.85, 0.35, 1, 1}}}}};
    return ramps;
}

} // namespace

GradientStrip::GradientStrip(const Binding& binding, bool detailed)
    : ProfileStrip(binding, detailed) {}

glm::dvec2 GradientStrip::numbersOf(PointRef point) const {
    const Ramp::Point& stop = lineOf(point.second).points()[point.index];
    return {stop.at, stop.color.a};
}

QPointF GradientStrip::positionOf(PointRef point) const {
    return {xOf(numbersOf(point).x), barOf(point.second).bottom()};
}

const Ramp& GradientStrip::lineOf(bool second) const {
    return second ? value().as<Gradient>().max.value() : value().as<Gradient>().min;
}

QRectF GradientStrip::barOf(bool second) const {
    QRectF bar = plot();
    bar.setHeight(bar.height() / (isPair() ? 2 : 1));
    return bar.translated(0, second ? bar.height() : 0).adjusted(0, 0, 0, isDetailed() ? -12 : -6);
}

QRectF GradientStrip::plot() const {
    return isDetailed() ? QRectF(rect()).adjusted(60, 14, -60, -20)
                        : QRectF(rect()).adjusted(6, 3, -6, 0);
}

void GradientStrip::paint(QPainter& painter) const {
    constexpr int samples = 64;
    if (isDetailed())
        paintShareScale(painter);
    for (const bool second : {false, true}) {
        if (second && !isPair())
            continue;
        const QRectF bar = barOf(second);
        QLinearGradient colors(bar.topLeft(), bar.topRight());
        for (int i = 0; i <= samples; ++i)
            colors.setColorAt(1.0 * i / samples,
                              toQColor(lineOf(second).colorAt(1.0 * i / samples)));

        // A default gradient is dimmed, so that the inspector is not striped with white.
        if (!isDetailed() && value() == binding().property().initial)
            painter.setOpacity(0.18);
        else
            painter.fillRect(bar, chequerBrush());
        painter.fillRect(bar, colors);
        painter.setOpacity(1);
    }

    const double radius = isDetailed() ? 6.5 : 4;
    for (const PointRef point : points()) {
        painter.setPen(point == selected() ? QPen(theme::accent, 2) : QPen(theme::window, 1.2));
        painter.setBrush(
            theme::faded(toQColor(lineOf(point.second).points()[point.index].color), 1));
        painter.drawEllipse(positionOf(point), radius, radius);
    }
}

void GradientStrip::valueChanged() {
    if (!isDetailed())
        setFixedHeight(3 + (isPair() ? 2 : 1) * (inlineBarHeight - 3));
}

void GradientStrip::open(PointRef point) {
    const Value start = value();
    const Binding bound = binding();
    const auto with = [&](const Color& color) {
        return withPoints<Gradient>(start, point.second,
                                    [&](auto& all) { all[point.index].color = color; });
    };
    const std::optional<Color> picked =
        pickColor(window(), QString::fromStdString(bound.slot().label()),
                  lineOf(point.second).points()[point.index].color,
                  [&](const Color& color) { bound.preview(with(color)); });
    if (picked)
        bound.set(with(*picked));
    else
        bound.session().cancel();
}

void GradientStrip::addActions(QMenu& menu, std::optional<PointRef> point) {
    if (point) {
        menu.addAction(tr("Colour…"), this, [=, this] { open(*point); });
        return;
    }
    for (const auto& ready : readyRamps())
        menu.addAction(tr(ready.first), this,
                       [this, points = ready.second] { binding().set(Gradient{Ramp(points)}); });
}

Value GradientStrip::withNumbers(const Value& value, PointRef point,
                                 const glm::dvec2& numbers) const {
    return withPoints<Gradient>(value, point.second, [&](auto& all) {
        all[point.index].at = numbers.x;
        if (numbers.y >= 0)
            all[point.index].color.a = std::min(numbers.y, 1.0);
    });
}

Value GradientStrip::withNewPoint(PointRef point, double share) const {
    const Color color = glm::round(lineOf(point.second).colorAt(share) * 1e4) / 1e4;
    return withPoints<Gradient>(value(), point.second, [&](auto& all) {
        all.insert(all.begin() + static_cast<long>(point.index), {share, color});
    });
}

} // namespace ember
