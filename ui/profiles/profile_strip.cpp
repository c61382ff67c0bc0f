#include "ui/profiles/profile_strip.h"

#include "ui/profiles/curve_strip.h"
#include "ui/profiles/gradient_strip.h"
#include "ui/theme/theme.h"

#include <QMenu>
#include <QMouseEvent>
#include <QPainter>

namespace ember {
namespace {

/// Calls `visit` with the value's curves or its gradients, whichever it holds.
template <class AnyValue, class Visit>
auto visitPair(AnyValue& value, const Property& property, Visit visit) {
    return property.type == ValueType::Curve ? visit(value.template as<Profile>())
                                             : visit(value.template as<Gradient>());
}

} // namespace

ProfileStrip* ProfileStrip::make(const Binding& binding, bool detailed) {
    ProfileStrip* strip = nullptr;
    if (binding.property().type == ValueType::Curve)
        strip = new CurveStrip(binding, detailed);
    else
        strip = new GradientStrip(binding, detailed);
    strip->valueChanged();
    return strip;
}

ProfileStrip::ProfileStrip(Binding binding, bool detailed)
    : binding_(std::move(binding)), detailed_(detailed), value_(binding_.value()) {
    setObjectName((detailed ? "graph:" : "") + QString::fromStdString(binding_.slot().path()));
    setSizePolicy(QSizePolicy::Expanding, detailed ? QSizePolicy::Expanding : QSizePolicy::Fixed);
}

void ProfileStrip::refresh() {
    Value now = binding_.value();
    if (now == value_)
        return;
    value_ = std::move(now);
    if (selected_ && selected_->index >= placesOn(value_, selected_->second).size())
        selected_.reset();
    valueChanged();
    update();
    Q_EMIT selectionChanged();
}

bool ProfileStrip::isPair() const {
    return !placesOn(value_, true).empty();
}

void ProfileStrip::setPair(bool random) {
    Value changed = value_;
    visitPair(changed, binding_.property(),
              [random](auto& pair) { pair.max = random ? std::optional(pair.min) : std::nullopt; });
    binding_.set(changed);
}

void ProfileStrip::removeSelected() {
    if (!selected_ || placesOn(value_, selected_->second).size() < 2)
        return;
    const PointRef point = *selected_;
    select(std::nullopt);
    binding_.set(visitPair(value_, binding_.property(), [&](const auto& pair) {
        return withPoints<std::decay_t<decltype(pair)>>(value_, point.second, [&](auto& all) {
            all.erase(all.begin() + static_cast<long>(point.index));
        });
    }));
}

void ProfileStrip::previewNumbers(PointRef point, const glm::dvec2& numbers) {
    binding_.preview(moved(value_, point, numbers));
}

std::vector<ProfileStrip::PointRef> ProfileStrip::points() const {
    std::vector<PointRef> all;
    for (const bool second : {false, true}) {
        const std::size_t count = placesOn(value_, second).size();
        for (std::size_t i = 0; i < count; ++i)
            all.push_back({second, i});
    }
    return all;
}

double ProfileStrip::shareAt(double x) const {
    return std::clamp(std::round((x - plot().left()) / plot().width() * 1000) / 1000, 0.0, 1.0);
}

void ProfileStrip::startDrag(QPointF from, std::function<Value(QPointF)> change) {
    const QString label =
        tr("Change %1").arg(QString::fromStdString(binding_.slot().label()).toLower());
    tools_.start(std::make_unique<EditTool>(
                     binding_.session(), label,
                     [this, change = std::move(change)](QPointF at, Qt::KeyboardModifiers) {
                         binding_.preview(change(at));
                     }),
                 from);
}

void ProfileStrip::paintShareScale(QPainter& painter) const {
    const QString over = QString::fromStdString(binding_.property().over);
    for (int tenth = 0; tenth <= 10; ++tenth) {
        const double x = xOf(tenth / 10.0);
        painter.setPen(theme::faded(theme::dimText, 0.12));
        painter.drawLine(QLineF(x, 0, x, height() - 18));
        painter.setPen(theme::dimText);
        if (tenth % 2 == 0)
            painter.drawText(QRectF(x - 45, height() - 18, 90, 16), Qt::AlignCenter,
                             tenth == 10 ? tr("100% of %1").arg(over)
                                         : QString("%1%").arg(10 * tenth));
    }
}

void ProfileStrip::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(detailed_ ? theme::sunken : theme::field);
    painter.drawRoundedRect(rect(), detailed_ ? 0 : 4, detailed_ ? 0 : 4);
    paint(painter);
}

void ProfileStrip::mousePressEvent(QMouseEvent* event) {
    if (tools_.isActive()) {
        tools_.cancel();
        return;
    }
    const QPointF at = event->position();
    if (event->button() != Qt::LeftButton || pressExtra(at))
        return;

    const std::optional<PointRef> hit = pointAt(at);
    select(hit);
    if (event->modifiers() & Qt::ControlModifier) {
        removeSelected();
    } else if (hit) {
        startDrag(at,
                  [=, this, start = value_, before = numbersOf(*hit), slip = positionOf(*hit) - at](
                      QPointF to) { return moved(start, *hit, numbersAt(to + slip, before)); });
    } else if (const std::optional<PointRef> fresh = placeForPoint(at)) {
        startDrag(at, [=, this, start = withNewPoint(*fresh, shareAt(at.x()))](QPointF to) {
            selected_ = fresh;
            return moved(start, *fresh, numbersAt(to, {0, -1}));
        });
    }
}

void ProfileStrip::mouseDoubleClickEvent(QMouseEvent* event) {
    const QPointF at = event->position();
    tools_.cancel();
    if (const std::optional<PointRef> hit = pointAt(at)) {
        open(*hit);
    } else if (const std::optional<PointRef> fresh = placeForPoint(at)) {
        binding_.set(moved(withNewPoint(*fresh, shareAt(at.x())), *fresh, numbersAt(at, {0, -1})));
        select(fresh);
    }
}

void ProfileStrip::mouseMoveEvent(QMouseEvent* event) {
    tools_.move(event->position(), event->modifiers());
}

void ProfileStrip::mouseReleaseEvent(QMouseEvent* /*event*/) {
    tools_.finish();
    valueChanged();
}

void ProfileStrip::contextMenuEvent(QContextMenuEvent* event) {
    select(pointAt(event->pos()));
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    addActions(*menu, selected_);
    menu->addSeparator();
    if (selected_)
        menu->addAction(tr("Remove point\tCtrl+click"), this, [this] { removeSelected(); })
            ->setEnabled(placesOn(value_, selected_->second).size() > 1);
    menu->addAction(tr("Reset to default"), this, [this] { binding_.reset(); });
    menu->popup(event->globalPos());
}

std::vector<double> ProfileStrip::placesOn(const Value& value, bool second) const {
    return visitPair(value, binding_.property(), [second](const auto& pair) {
        std::vector<double> places;
        if (second && !pair.max)
            return places;
        for (const auto& point : (second ? *pair.max : pair.min).points())
            places.push_back(point.at);
        return places;
    });
}

std::optional<ProfileStrip::PointRef> ProfileStrip::pointAt(QPointF at) const {
    std::optional<PointRef> nearest;
    double least = grabPixels;
    for (const PointRef point : points()) {
        if (const double distance = QLineF(at, positionOf(point)).length(); distance <= least) {
            least = distance;
            nearest = point;
        }
    }
    return nearest;
}

std::optional<ProfileStrip::PointRef> ProfileStrip::placeForPoint(QPointF at) const {
    const bool second = isPair() && isOnSecondLine(at);
    const std::vector<double> places = placesOn(value_, second);
    if (places.size() == mostProfilePoints)
        return std::nullopt;
    const auto later = std::upper_bound(places.begin(), places.end(), shareAt(at.x()));
    return PointRef{second, static_cast<std::size_t>(later - places.begin())};
}

Value ProfileStrip::moved(const Value& value, PointRef point, glm::dvec2 numbers) const {
    const std::vector<double> places = placesOn(value, point.second);
    numbers.x = std::clamp(numbers.x, point.index > 0 ? places[point.index - 1] : 0,
                           point.index + 1 < places.size() ? places[point.index + 1] : 1);
    return withNumbers(value, point, numbers);
}

void ProfileStrip::select(std::optional<PointRef> point) {
    selected_ = point;
    update();
    Q_EMIT selectionChanged();
}

} // namespace ember
