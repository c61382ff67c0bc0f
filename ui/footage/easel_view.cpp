#include "ui/footage/easel_view.h"

#include "ui/theme/theme.h"
#include "ui/viewport/projector.h"
#include "ui/widgets/color_picker.h"

#include <QGuiApplication>
#include <QMouseEvent>
#include <QPainter>

namespace ember {
namespace {

constexpr double pinPixels = 5;
constexpr double mostEaselZoom = 64;

QRectF captionBox(QPainter& painter, QPointF corner, const std::string& words) {
    return painter
        .boundingRect(QRectF(corner, QSizeF()), Qt::TextSingleLine, QString::fromStdString(words))
        .adjusted(-6, -2, 6, 2);
}

void paintCaption(QPainter& painter, QPointF corner, const std::string& words) {
    if (words.empty())
        return;
    const QRectF box = captionBox(painter, corner, words);
    painter.fillRect(box, theme::faded(theme::window, 0.7));
    painter.setPen(theme::text);
    painter.drawText(box, Qt::AlignCenter | Qt::TextSingleLine, QString::fromStdString(words));
}

} // namespace

EaselView::EaselView(Session& session, const Easel& easel)
    : session_(session), easel_(easel), tools_([this] { update(); }) {
    setMinimumHeight(120);
    setFocusPolicy(Qt::ClickFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    connect(&loader_, &PictureLoader::arrived, this, qOverload<>(&QWidget::update));
}

QRectF EaselView::roomOf(std::size_t pane) const {
    const double each = width() / std::max(static_cast<double>(easel_.panes.size()), 1.0);
    return QRectF(each * static_cast<double>(pane), 0, each, height()).adjusted(1, 0, -1, 0);
}

QSizeF EaselView::extentOf(std::size_t pane) const {
    const auto picture = pictures_.find(pane);
    const double aspect =
        picture == pictures_.end() ? 1 : 1.0 * picture->second.width() / picture->second.height();
    // A pane may be removed while a point on it is being dragged.
    return QSizeF(aspect, 1) *
           (pane < easel_.panes.size() ? easel_.panes[pane].heightOf(aspect) : 1);
}

QTransform EaselView::viewOf(std::size_t pane) const {
    const QRectF room = roomOf(pane);
    const QSizeF extent = extentOf(pane);
    const double scale =
        zoom_ * std::min(room.width() / extent.width(), room.height() / extent.height());
    return {scale, 0, 0, -scale, room.center().x() + pan_.x(), room.center().y() + pan_.y()};
}

std::size_t EaselView::paneAt(QPointF point) const {
    return static_cast<std::size_t>(std::clamp(point.x() / width(), 0.0, 0.999) *
                                    static_cast<double>(easel_.panes.size()));
}

glm::dvec2 EaselView::placeAt(std::size_t pane, QPointF point) const {
    const QPointF place = viewOf(pane).inverted().map(point);
    return glm::clamp(glm::round(glm::dvec2(place.x(), place.y()) * 1e5) / 1e5, -100.0, 100.0);
}

std::optional<std::size_t> EaselView::pinAt(QPointF point) const {
    std::optional<std::size_t> nearest;
    double least = 2 * pinPixels;
    for (std::size_t i = 0; i < easel_.pins.size(); ++i) {
        const Easel::Pin& pin = easel_.pins[i];
        const double gap =
            distanceBetween(viewOf(pin.pane).map(QPointF(pin.place.x, pin.place.y)), point);
        if (pin.pane == paneAt(point) && gap < least)
            std::tie(nearest, least) = std::pair(i, gap);
    }
    return nearest;
}

void EaselView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme::window);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, zoom_ < 6);
    isLoaded_ = true;
    for (std::size_t pane = 0; pane < easel_.panes.size(); ++pane)
        paintPane(painter, pane);
}

void EaselView::paintPane(QPainter& painter, std::size_t pane) {
    const Easel::Pane& shown = easel_.panes[pane];
    if (!shown.isChosen)
        pictures_.erase(pane);
    else if (const std::optional<QImage> arrived = loader_.find(shown.footage, shown.index))
        pictures_[pane] = *arrived;
    else
        isLoaded_ = false;
    const QTransform view = viewOf(pane);
    const QSizeF extent = extentOf(pane);
    painter.setClipRect(roomOf(pane));
    const QRectF box = view.mapRect(QRectF(QPointF(extent.width(), extent.height()) / -2, extent));
    if (pictures_.contains(pane))
        painter.drawImage(box, pictures_[pane]);
    else
        painter.fillRect(box, theme::panel);

    for (const Easel::Stroke& stroke : easel_.strokes) {
        if (stroke.pane != pane)
            continue;
        QPolygonF line;
        for (const glm::dvec3& point : stroke.line)
            line.append(view.map(QPointF(point.x, point.y)));
        painter.setPen(QPen(theme::faded(theme::window, 0.6 * stroke.color.a), 4));
        painter.drawPolyline(line);
        painter.setPen(QPen(toQColor(stroke.color), 2));
        painter.drawPolyline(line);
    }
    painter.setBrush(Qt::NoBrush);
    for (const Easel::Pin& pin : easel_.pins) {
        if (pin.pane != pane)
            continue;
        const QPointF at = view.map(QPointF(pin.place.x, pin.place.y));
        painter.setPen(QPen(theme::faded(theme::window, 0.6), 3.5));
        painter.drawEllipse(at, pinPixels, pinPixels);
        painter.setPen(QPen(toQColor(pin.color), 1.5));
        painter.drawEllipse(at, pinPixels, pinPixels);
        painter.drawPoint(at);
        painter.setPen(QPen(theme::accent, 1.5));
        if (pin.isAlwaysKeyed && session_.isSelected(pin.object))
            painter.drawRect(QRectF(at, at).adjusted(-9, -9, 9, 9));
    }
    paintLabels(painter, pane);

    paintCaption(painter, roomOf(pane).topLeft() + QPointF(10, 6), shown.title);
}

/// Puts each label to the right of its point, or else to the left. A label that would overlap
/// something on both sides is omitted until the view is zoomed in.
void EaselView::paintLabels(QPainter& painter, std::size_t pane) const {
    const QTransform view = viewOf(pane);
    const auto placeOf = [&](const Easel::Pin& pin) {
        return view.map(QPointF(pin.place.x, pin.place.y));
    };
    std::vector<QRectF> taken;
    for (const Easel::Pin& pin : easel_.pins) {
        if (pin.pane == pane)
            taken.push_back(QRectF(placeOf(pin), placeOf(pin))
                                .adjusted(-pinPixels, -pinPixels, pinPixels, pinPixels));
    }
    for (const Easel::Pin& pin : easel_.pins) {
        if (pin.pane != pane || pin.label.empty())
            continue;
        const double width = captionBox(painter, {}, pin.label).width();
        for (const double shift : {16.0, -4 - width}) {
            const QPointF corner = placeOf(pin) + QPointF(shift, -8);
            const QRectF box = captionBox(painter, corner, pin.label);
            if (std::ranges::none_of(taken,
                                     [&](const QRectF& other) { return box.intersects(other); })) {
                paintCaption(painter, corner, pin.label);
                taken.push_back(box);
                break;
            }
        }
    }
}

void EaselView::mousePressEvent(QMouseEvent* event) {
    const QPointF point = event->position();
    const std::optional<std::size_t> pin = pinAt(point);
    const bool edits =
        event->button() == Qt::LeftButton && event->modifiers() & Qt::ControlModifier;
    if (tools_.isActive())
        tools_.cancel();
    else if (edits && pin)
        session_.edit(tr("Remove point"),
                      [erase = easel_.erase, pin](Document& document) { erase(document, *pin); });
    else if (edits)
        drawFrom(point);
    else if (pin && event->button() == Qt::LeftButton)
        dragPin(*pin, point);
    else
        tools_.start(
            std::make_unique<FollowTool>(point, [this](QPointF, QPointF shift) { pan_ += shift; }),
            point);
}

void EaselView::dragPin(std::size_t index, QPointF from) {
    const Easel::Pin pin = easel_.pins[index];
    const Slot slot = *Slot::find(session_.document().at(pin.object).kind(), pin.path);
    const auto preview = [=, this](QPointF point, Qt::KeyboardModifiers) {
        const glm::dvec3 place(
            glm::clamp(pin.place + placeAt(pin.pane, point) - placeAt(pin.pane, from), -100.0,
                       100.0),
            0);
        if (!pin.isAlwaysKeyed)
            return session_.previewValues({{pin.object, slot, place}});
        session_.preview([&](Document& document) {
            document.modify(pin.object, [&](Object& object) {
                for (const int axis : {0, 1})
                    setKey(object, slot.child(axis),
                           session_.settings().frames().snap(session_.time()), place[axis]);
            });
        });
    };
    const bool adds = QGuiApplication::keyboardModifiers() & Qt::ShiftModifier;
    tools_.start(std::make_unique<EditTool>(session_, tr("Move point"), preview), from, [=, this] {
        adds ? session_.toggleSelected(pin.object) : session_.select({pin.object});
    });
}

void EaselView::drawFrom(QPointF from) {
    const std::size_t pane = paneAt(from);
    const auto drawTo = [=, this, draw = easel_.draw](QPointF point) {
        ObjectId drawn;
        session_.preview([&](Document& document) {
            drawn = draw(document, pane, placeAt(pane, from), placeAt(pane, point));
        });
        return drawn;
    };
    tools_.start(
        std::make_unique<EditTool>(session_, tr("Add point"),
                                   [=](QPointF point, Qt::KeyboardModifiers) { drawTo(point); }),
        from, [=, this] {
            const ObjectId drawn = drawTo(from);
            session_.commit(tr("Add point"));
            session_.select({drawn});
        });
}

void EaselView::mouseMoveEvent(QMouseEvent* event) {
    if (tools_.isActive())
        tools_.move(event->position(), event->modifiers());
}

void EaselView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    tools_.finish();
}

void EaselView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (pinAt(event->position()) || event->modifiers() != Qt::NoModifier)
        return mousePressEvent(event);
    zoom_ = 1;
    pan_ = {};
    update();
}

void EaselView::wheelEvent(QWheelEvent* event) {
    if (tools_.isActive())
        return;
    const double before = std::exchange(
        zoom_, std::clamp(zoom_ * std::exp2(event->angleDelta().y() / 360.0), 1.0, mostEaselZoom));
    const QPointF pivot = event->position() - roomOf(paneAt(event->position())).center();
    pan_ = zoom_ == 1 ? QPointF() : pivot + (pan_ - pivot) * (zoom_ / before);
    update();
}

} // namespace ember
