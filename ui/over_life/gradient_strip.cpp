#include "ui/over_life/gradient_strip.h"

#include "ui/theme/theme.h"
#include "ui/widgets/color_picker.h"

#include <QMenu>
#include <QPainter>

namespace ember::ui {
namespace {

constexpr int inlineGradientHeight = 24;

const std::vector<std::pair<const char*, std::vector<curves::ColorRamp::Point>>>&
gradientPresets() {
    static const std::vector<std::pair<const char*, std::vector<curves::ColorRamp::Point>>> ramps{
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

GradientStrip::GradientStrip(const PropertyBinding& binding, bool detailed)
    : OverLifeStrip(binding, detailed) {}

glm::dvec2 GradientStrip::coordinatesOf(PointRef point) const {
    const curves::ColorRamp::Point& stop = rampOf(point.second).points()[point.index];
    return {stop.at, stop.color.a};
}

QPointF GradientStrip::screenPositionOf(PointRef point) const {
    return {xOf(coordinatesOf(point).x), barRect(point.second).bottom()};
}

const curves::ColorRamp& GradientStrip::rampOf(bool second) const {
    return second ? value().as<curves::Gradient>().max.value() : value().as<curves::Gradient>().min;
}

QRectF GradientStrip::barRect(bool second) const {
    QRectF bar = plotRect();
    bar.setHeight(bar.height() / (isRandomPair() ? 2 : 1));
    return bar.translated(0, second ? bar.height() : 0).adjusted(0, 0, 0, isDetailed() ? -12 : -6);
}

QRectF GradientStrip::plotRect() const {
    return isDetailed() ? QRectF(rect()).adjusted(60, 14, -60, -20)
                        : QRectF(rect()).adjusted(6, 3, -6, 0);
}

void GradientStrip::paint(QPainter& painter) const {
    constexpr int samples = 64;
    if (isDetailed())
        paintFractionAxis(painter);
    for (const bool second : {false, true}) {
        if (second && !isRandomPair())
            continue;
        const QRectF bar = barRect(second);
        QLinearGradient colors(bar.topLeft(), bar.topRight());
        for (int i = 0; i <= samples; ++i)
            colors.setColorAt(1.0 * i / samples,
                              toQColor(rampOf(second).colorAt(1.0 * i / samples)));

        // A default gradient is a thin line, so that the inspector is not striped with white.
        const bool isDefault = !isDetailed() && value() == binding().property().defaultValue;
        const QRectF filled = isDefault ? bar.adjusted(0, bar.height() - 3, 0, 0) : bar;
        painter.fillRect(filled, checkerboardBrush());
        painter.fillRect(filled, colors);
    }

    const double radius = isDetailed() ? 6.5 : 4;
    for (const PointRef point : points()) {
        painter.setPen(point == selected() ? QPen(theme::accent, 2) : QPen(theme::window, 1.2));
        painter.setBrush(
            theme::withOpacity(toQColor(rampOf(point.second).points()[point.index].color), 1));
        painter.drawEllipse(screenPositionOf(point), radius, radius);
    }
}

void GradientStrip::valueChanged() {
    if (!isDetailed())
        setFixedHeight(3 + (isRandomPair() ? 2 : 1) * (inlineGradientHeight - 3));
}

void GradientStrip::editPoint(PointRef point) {
    const model::Value start = value();
    const PropertyBinding bound = binding();
    const auto with = [&](const image::Color& color) {
        return withPoints<curves::Gradient>(start, point.second,
                                            [&](auto& all) { all[point.index].color = color; });
    };
    const std::optional<image::Color> picked =
        pickColor(window(), QString::fromStdString(bound.propertyPath().label()),
                  rampOf(point.second).points()[point.index].color,
                  [&](const image::Color& color) { bound.preview(with(color)); });
    if (picked)
        bound.set(with(*picked));
    else
        bound.session().cancel();
}

void GradientStrip::addContextActions(QMenu& menu, std::optional<PointRef> point) {
    if (point) {
        menu.addAction(tr("Colour…"), this, [=, this] { editPoint(*point); });
        return;
    }
    for (const auto& preset : gradientPresets())
        menu.addAction(tr(preset.first), this, [this, points = preset.second] {
            binding().set(curves::Gradient{curves::ColorRamp(points)});
        });
}

model::Value GradientStrip::withCoordinates(const model::Value& value, PointRef point,
                                            const glm::dvec2& coordinates) const {
    return withPoints<curves::Gradient>(value, point.second, [&](auto& all) {
        all[point.index].at = coordinates.x;
        if (coordinates.y >= 0)
            all[point.index].color.a = std::min(coordinates.y, 1.0);
    });
}

model::Value GradientStrip::withNewPoint(PointRef point, double fraction) const {
    const image::Color color = glm::round(rampOf(point.second).colorAt(fraction) * 1e4) / 1e4;
    return withPoints<curves::Gradient>(value(), point.second, [&](auto& all) {
        all.insert(all.begin() + static_cast<std::ptrdiff_t>(point.index), {fraction, color});
    });
}

} // namespace ember::ui
