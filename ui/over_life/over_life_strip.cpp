#include "ui/over_life/over_life_strip.h"

#include "ui/inspector/value_menu.h"
#include "ui/over_life/curve_strip.h"
#include "ui/over_life/gradient_strip.h"
#include "ui/theme/theme.h"

#include <QMenu>
#include <QMouseEvent>
#include <QPainter>

namespace ember::ui {
namespace {

/// Calls `visit` with the value's curves or its gradients, whichever it holds.
template <class AnyValue, class Visit>
auto visitOverLifePair(AnyValue& value, const model::Property& property, Visit visit) {
    return property.type == model::ValueType::Curve ? visit(value.template as<curves::LifeCurve>())
                                                    : visit(value.template as<curves::Gradient>());
}

} // namespace

OverLifeStrip* OverLifeStrip::create(const PropertyBinding& binding, bool detailed) {
    OverLifeStrip* strip = nullptr;
    if (binding.property().type == model::ValueType::Curve)
        strip = new CurveStrip(binding, detailed);
    else
        strip = new GradientStrip(binding, detailed);
    strip->valueChanged();
    return strip;
}

OverLifeStrip::OverLifeStrip(PropertyBinding binding, bool detailed)
    : binding_(std::move(binding)), detailed_(detailed), value_(binding_.value()) {
    setObjectName((detailed ? "graph:" : "") +
                  QString::fromStdString(binding_.propertyPath().path()));
    setSizePolicy(QSizePolicy::Expanding, detailed ? QSizePolicy::Expanding : QSizePolicy::Fixed);
}

void OverLifeStrip::refresh() {
    model::Value now = binding_.value();
    if (now == value_)
        return;
    value_ = std::move(now);
    if (selected_ && selected_->index >= pointFractions(value_, selected_->second).size())
        selected_.reset();
    valueChanged();
    update();
    Q_EMIT selectionChanged();
}

bool OverLifeStrip::isRandomPair() const {
    return !pointFractions(value_, true).empty();
}

void OverLifeStrip::setRandomPair(bool random) {
    model::Value changed = value_;
    visitOverLifePair(changed, binding_.property(), [random](auto& pair) {
        pair.max = random ? std::optional(pair.min) : std::nullopt;
    });
    binding_.set(changed);
}

void OverLifeStrip::removeSelected() {
    if (!selected_ || pointFractions(value_, selected_->second).size() < 2)
        return;
    const PointRef point = *selected_;
    select(std::nullopt);
    binding_.set(visitOverLifePair(value_, binding_.property(), [&](const auto& pair) {
        return withPoints<std::decay_t<decltype(pair)>>(value_, point.second, [&](auto& all) {
            all.erase(all.begin() + static_cast<std::ptrdiff_t>(point.index));
        });
    }));
}

void OverLifeStrip::previewCoordinates(PointRef point, const glm::dvec2& coordinates) {
    binding_.preview(withPointMoved(value_, point, coordinates));
}

std::vector<OverLifeStrip::PointRef> OverLifeStrip::points() const {
    std::vector<PointRef> all;
    for (const bool second : {false, true}) {
        const std::size_t count = pointFractions(value_, second).size();
        for (std::size_t i = 0; i < count; ++i)
            all.push_back({second, i});
    }
    return all;
}

double OverLifeStrip::fractionAt(double x) const {
    return std::clamp(std::round((x - plotRect().left()) / plotRect().width() * 1000) / 1000, 0.0,
                      1.0);
}

void OverLifeStrip::startDrag(QPointF from, std::function<model::Value(QPointF)> change) {
    const QString label =
        tr("Change %1").arg(QString::fromStdString(binding_.propertyPath().label()).toLower());
    tools_.start(std::make_unique<EditDragTool>(
                     binding_.session(), label,
                     [this, change = std::move(change)](QPointF at, Qt::KeyboardModifiers) {
                         binding_.preview(change(at));
                     }),
                 from);
}

void OverLifeStrip::paintFractionAxis(QPainter& painter) const {
    const QString over = QString::fromStdString(binding_.property().domain);
    for (int tenth = 0; tenth <= 10; ++tenth) {
        const double x = xOf(tenth / 10.0);
        painter.setPen(theme::withOpacity(theme::dimText, 0.12));
        painter.drawLine(QLineF(x, 0, x, height() - 18));
        painter.setPen(theme::dimText);
        if (tenth % 2 == 0)
            painter.drawText(QRectF(x - 45, height() - 18, 90, 16), Qt::AlignCenter,
                             tenth == 10 ? tr("100% of %1").arg(over)
                                         : QString("%1%").arg(10 * tenth));
    }
}

void OverLifeStrip::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(detailed_ ? theme::sunken : theme::field);
    painter.drawRoundedRect(rect(), detailed_ ? 0 : 4, detailed_ ? 0 : 4);
    paint(painter);
}

void OverLifeStrip::mousePressEvent(QMouseEvent* event) {
    if (tools_.isActive()) {
        tools_.cancel();
        return;
    }
    const QPointF at = event->position();
    if (event->button() != Qt::LeftButton || handleControlPress(at))
        return;

    const std::optional<PointRef> hit = pointAt(at);
    select(hit);
    if (event->modifiers() & Qt::ControlModifier) {
        removeSelected();
    } else if (hit) {
        startDrag(at, [=, this, start = value_, before = coordinatesOf(*hit),
                       grabOffset = screenPositionOf(*hit) - at](QPointF to) {
            return withPointMoved(start, *hit, coordinatesAt(to + grabOffset, before));
        });
    } else if (const std::optional<PointRef> inserted = insertionPointAt(at)) {
        startDrag(at, [=, this, start = withNewPoint(*inserted, fractionAt(at.x()))](QPointF to) {
            selected_ = inserted;
            return withPointMoved(start, *inserted, coordinatesAt(to, {0, -1}));
        });
    }
}

void OverLifeStrip::mouseDoubleClickEvent(QMouseEvent* event) {
    const QPointF at = event->position();
    tools_.cancel();
    if (const std::optional<PointRef> hit = pointAt(at)) {
        editPoint(*hit);
    } else if (const std::optional<PointRef> inserted = insertionPointAt(at)) {
        binding_.set(withPointMoved(withNewPoint(*inserted, fractionAt(at.x())), *inserted,
                                    coordinatesAt(at, {0, -1})));
        select(inserted);
    }
}

void OverLifeStrip::mouseMoveEvent(QMouseEvent* event) {
    tools_.move(event->position(), event->modifiers());
}

void OverLifeStrip::mouseReleaseEvent(QMouseEvent* /*event*/) {
    tools_.finish();
    valueChanged();
}

void OverLifeStrip::contextMenuEvent(QContextMenuEvent* event) {
    select(pointAt(event->pos()));
    auto* menu = new QMenu(window());
    menu->setAttribute(Qt::WA_DeleteOnClose);
    addContextActions(*menu, selected_);
    menu->addSeparator();
    addValueTransferActions(*menu, binding_);
    if (selected_)
        menu->addAction(tr("Remove point\tCtrl+click"), this, [this] { removeSelected(); })
            ->setEnabled(pointFractions(value_, selected_->second).size() > 1);
    menu->addAction(tr("Reset to default"), this, [this] { binding_.reset(); });
    menu->popup(event->globalPos());
}

std::vector<double> OverLifeStrip::pointFractions(const model::Value& value, bool second) const {
    return visitOverLifePair(value, binding_.property(), [second](const auto& pair) {
        std::vector<double> fractions;
        if (second && !pair.max)
            return fractions;
        for (const auto& point : (second ? *pair.max : pair.min).points())
            fractions.push_back(point.at);
        return fractions;
    });
}

std::optional<OverLifeStrip::PointRef> OverLifeStrip::pointAt(QPointF at) const {
    std::optional<PointRef> nearest;
    double nearestDistance = hitRadiusPixels;
    for (const PointRef point : points()) {
        if (const double distance = QLineF(at, screenPositionOf(point)).length();
            distance <= nearestDistance) {
            nearestDistance = distance;
            nearest = point;
        }
    }
    return nearest;
}

std::optional<OverLifeStrip::PointRef> OverLifeStrip::insertionPointAt(QPointF at) const {
    const bool second = isRandomPair() && isOnSecondCurve(at);
    const std::vector<double> fractions = pointFractions(value_, second);
    if (fractions.size() == curves::maxLifeCurvePoints)
        return std::nullopt;
    const auto later = std::upper_bound(fractions.begin(), fractions.end(), fractionAt(at.x()));
    return PointRef{second, static_cast<std::size_t>(later - fractions.begin())};
}

model::Value OverLifeStrip::withPointMoved(const model::Value& value, PointRef point,
                                           glm::dvec2 coordinates) const {
    const std::vector<double> fractions = pointFractions(value, point.second);
    coordinates.x = std::clamp(coordinates.x, point.index > 0 ? fractions[point.index - 1] : 0,
                               point.index + 1 < fractions.size() ? fractions[point.index + 1] : 1);
    return withCoordinates(value, point, coordinates);
}

void OverLifeStrip::select(std::optional<PointRef> point) {
    selected_ = point;
    update();
    Q_EMIT selectionChanged();
}

} // namespace ember::ui
