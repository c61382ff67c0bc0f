#include "ui/footage/image_editor_view.h"

#include "ui/theme/theme.h"
#include "ui/viewport/projector.h"
#include "ui/widgets/color_picker.h"

#include <QGuiApplication>
#include <QMouseEvent>
#include <QPainter>

namespace ember::ui {
namespace {

constexpr double pinRadiusPixels = 5;
constexpr double maxImageEditorZoom = 64;

QRectF captionBox(QPainter& painter, QPointF corner, const std::string& caption) {
    return painter
        .boundingRect(QRectF(corner, QSizeF()), Qt::TextSingleLine, QString::fromStdString(caption))
        .adjusted(-6, -2, 6, 2);
}

void paintCaption(QPainter& painter, QPointF corner, const std::string& caption) {
    if (caption.empty())
        return;
    const QRectF box = captionBox(painter, corner, caption);
    painter.fillRect(box, theme::withOpacity(theme::window, 0.7));
    painter.setPen(theme::text);
    painter.drawText(box, Qt::AlignCenter | Qt::TextSingleLine, QString::fromStdString(caption));
}

} // namespace

ImageEditorView::ImageEditorView(Session& session, const authoring::ImageEditorLayout& editorLayout)
    : session_(session), editorLayout_(editorLayout), tools_([this] { update(); }) {
    setMinimumHeight(120);
    setFocusPolicy(Qt::ClickFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    connect(&loader_, &FootageImageLoader::loaded, this, qOverload<>(&QWidget::update));
}

QRectF ImageEditorView::paneRect(std::size_t pane) const {
    const double each = width() / std::max(static_cast<double>(editorLayout_.panes.size()), 1.0);
    return QRectF(each * static_cast<double>(pane), 0, each, height()).adjusted(1, 0, -1, 0);
}

QSizeF ImageEditorView::imageExtent(std::size_t pane) const {
    const auto image = images_.find(pane);
    const double aspect =
        image == images_.end() ? 1 : 1.0 * image->second.width() / image->second.height();
    // A pane may be removed while a point on it is being dragged.
    return QSizeF(aspect, 1) *
           (pane < editorLayout_.panes.size() ? editorLayout_.panes[pane].heightOf(aspect) : 1);
}

QTransform ImageEditorView::paneTransform(std::size_t pane) const {
    const QRectF paneArea = paneRect(pane);
    const QSizeF extent = imageExtent(pane);
    const double scale =
        zoom_ * std::min(paneArea.width() / extent.width(), paneArea.height() / extent.height());
    return {
        scale, 0, 0, -scale, paneArea.center().x() + pan_.x(), paneArea.center().y() + pan_.y()};
}

std::size_t ImageEditorView::paneAt(QPointF point) const {
    return static_cast<std::size_t>(std::clamp(point.x() / width(), 0.0, 0.999) *
                                    static_cast<double>(editorLayout_.panes.size()));
}

glm::dvec2 ImageEditorView::toImageSpace(std::size_t pane, QPointF point) const {
    const QPointF imagePoint = paneTransform(pane).inverted().map(point);
    return glm::clamp(glm::round(glm::dvec2(imagePoint.x(), imagePoint.y()) * 1e5) / 1e5, -100.0,
                      100.0);
}

std::optional<std::size_t> ImageEditorView::pinAt(QPointF point) const {
    std::optional<std::size_t> nearest;
    double nearestDistance = 2 * pinRadiusPixels;
    for (std::size_t i = 0; i < editorLayout_.pins.size(); ++i) {
        const authoring::ImageEditorLayout::Pin& pin = editorLayout_.pins[i];
        const double distance = distanceBetween(
            paneTransform(pin.pane).map(QPointF(pin.position.x, pin.position.y)), point);
        if (pin.pane == paneAt(point) && distance < nearestDistance)
            std::tie(nearest, nearestDistance) = std::pair(i, distance);
    }
    return nearest;
}

void ImageEditorView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme::window);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, zoom_ < 6);
    isLoaded_ = true;
    for (std::size_t pane = 0; pane < editorLayout_.panes.size(); ++pane)
        paintPane(painter, pane);
}

void ImageEditorView::paintPane(QPainter& painter, std::size_t pane) {
    const authoring::ImageEditorLayout::Pane& shown = editorLayout_.panes[pane];
    if (!shown.isAssigned)
        images_.erase(pane);
    else if (const std::optional<QImage> loadedImage = loader_.request(shown.footage, shown.index))
        images_[pane] = *loadedImage;
    else
        isLoaded_ = false;
    const QTransform view = paneTransform(pane);
    const QSizeF extent = imageExtent(pane);
    painter.setClipRect(paneRect(pane));
    const QRectF box = view.mapRect(QRectF(QPointF(extent.width(), extent.height()) / -2, extent));
    if (images_.contains(pane))
        painter.drawImage(box, images_[pane]);
    else
        painter.fillRect(box, theme::panel);

    for (const authoring::ImageEditorLayout::Stroke& stroke : editorLayout_.strokes) {
        if (stroke.pane != pane)
            continue;
        QPolygonF line;
        for (const glm::dvec3& point : stroke.line)
            line.append(view.map(QPointF(point.x, point.y)));
        painter.setPen(QPen(theme::withOpacity(theme::window, 0.6 * stroke.color.a), 4));
        painter.drawPolyline(line);
        painter.setPen(QPen(toQColor(stroke.color), 2));
        painter.drawPolyline(line);
    }
    painter.setBrush(Qt::NoBrush);
    for (const authoring::ImageEditorLayout::Pin& pin : editorLayout_.pins) {
        if (pin.pane != pane)
            continue;
        const QPointF at = view.map(QPointF(pin.position.x, pin.position.y));
        painter.setPen(QPen(theme::withOpacity(theme::window, 0.6), 3.5));
        painter.drawEllipse(at, pinRadiusPixels, pinRadiusPixels);
        painter.setPen(QPen(toQColor(pin.color), 1.5));
        painter.drawEllipse(at, pinRadiusPixels, pinRadiusPixels);
        painter.drawPoint(at);
        painter.setPen(QPen(theme::accent, 1.5));
        if (pin.isAlwaysKeyed && session_.isSelected(pin.object))
            painter.drawRect(QRectF(at, at).adjusted(-9, -9, 9, 9));
    }
    paintLabels(painter, pane);

    paintCaption(painter, paneRect(pane).topLeft() + QPointF(10, 6), shown.title);
}

/// Puts each label to the right of its point, or else to the left. A label that would overlap
/// something on both sides is omitted until the view is zoomed in.
void ImageEditorView::paintLabels(QPainter& painter, std::size_t pane) const {
    const QTransform view = paneTransform(pane);
    const auto screenPositionOf = [&](const authoring::ImageEditorLayout::Pin& pin) {
        return view.map(QPointF(pin.position.x, pin.position.y));
    };
    std::vector<QRectF> occupied;
    for (const authoring::ImageEditorLayout::Pin& pin : editorLayout_.pins) {
        if (pin.pane == pane)
            occupied.push_back(QRectF(screenPositionOf(pin), screenPositionOf(pin))
                                   .adjusted(-pinRadiusPixels, -pinRadiusPixels, pinRadiusPixels,
                                             pinRadiusPixels));
    }
    for (const authoring::ImageEditorLayout::Pin& pin : editorLayout_.pins) {
        if (pin.pane != pane || pin.label.empty())
            continue;
        const double width = captionBox(painter, {}, pin.label).width();
        for (const double shift : {16.0, -4 - width}) {
            const QPointF corner = screenPositionOf(pin) + QPointF(shift, -8);
            const QRectF box = captionBox(painter, corner, pin.label);
            if (std::ranges::none_of(occupied,
                                     [&](const QRectF& other) { return box.intersects(other); })) {
                paintCaption(painter, corner, pin.label);
                occupied.push_back(box);
                break;
            }
        }
    }
}

void ImageEditorView::mousePressEvent(QMouseEvent* event) {
    const QPointF point = event->position();
    const std::optional<std::size_t> pin = pinAt(point);
    const bool edits =
        event->button() == Qt::LeftButton && event->modifiers() & Qt::ControlModifier;
    if (tools_.isActive())
        tools_.cancel();
    else if (edits && pin)
        session_.edit(tr("Remove point"),
                      [erase = editorLayout_.onErase, pin](model::Document& document) {
                          erase(document, *pin);
                      });
    else if (edits)
        startDrawing(point);
    else if (pin && event->button() == Qt::LeftButton)
        startPinDrag(*pin, point);
    else
        tools_.start(std::make_unique<CallbackDragTool>(
                         point, [this](QPointF, QPointF shift) { pan_ += shift; }),
                     point);
}

void ImageEditorView::startPinDrag(std::size_t index, QPointF from) {
    const authoring::ImageEditorLayout::Pin pin = editorLayout_.pins[index];
    const model::PropertyPath propertyPath =
        *model::PropertyPath::find(session_.document().at(pin.object).kind(), pin.path);
    const auto preview = [=, this](QPointF point, Qt::KeyboardModifiers) {
        const glm::dvec3 imagePoint(
            glm::clamp(pin.position + toImageSpace(pin.pane, point) - toImageSpace(pin.pane, from),
                       -100.0, 100.0),
            0);
        if (!pin.isAlwaysKeyed)
            return session_.previewValues({{pin.object, propertyPath, imagePoint}});
        session_.preview([&](model::Document& document) {
            document.modify(pin.object, [&](model::Object& object) {
                for (const int axis : {0, 1})
                    model::setKey(object, propertyPath.child(axis),
                                  session_.settings().frameRate().snap(session_.time()),
                                  imagePoint[axis]);
            });
        });
    };
    const bool extendsSelection = QGuiApplication::keyboardModifiers() & Qt::ShiftModifier;
    tools_.start(
        std::make_unique<EditDragTool>(session_, tr("Move point"), preview), from, [=, this] {
            extendsSelection ? session_.toggleSelected(pin.object) : session_.select({pin.object});
        });
}

void ImageEditorView::startDrawing(QPointF from) {
    const std::size_t pane = paneAt(from);
    const auto drawTo = [=, this, draw = editorLayout_.onDraw](QPointF point) {
        model::ObjectId drawn;
        session_.preview([&](model::Document& document) {
            drawn = draw(document, pane, toImageSpace(pane, from), toImageSpace(pane, point));
        });
        return drawn;
    };
    tools_.start(std::make_unique<EditDragTool>(
                     session_, tr("Add point"),
                     [=](QPointF point, Qt::KeyboardModifiers) { drawTo(point); }),
                 from, [=, this] {
                     const model::ObjectId drawn = drawTo(from);
                     session_.commit(tr("Add point"));
                     session_.select({drawn});
                 });
}

void ImageEditorView::mouseMoveEvent(QMouseEvent* event) {
    if (tools_.isActive())
        tools_.move(event->position(), event->modifiers());
}

void ImageEditorView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    tools_.finish();
}

void ImageEditorView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (pinAt(event->position()) || event->modifiers() != Qt::NoModifier)
        return mousePressEvent(event);
    zoom_ = 1;
    pan_ = {};
    update();
}

void ImageEditorView::wheelEvent(QWheelEvent* event) {
    if (tools_.isActive())
        return;
    const double before =
        std::exchange(zoom_, std::clamp(zoom_ * std::exp2(event->angleDelta().y() / 360.0), 1.0,
                                        maxImageEditorZoom));
    const QPointF pivot = event->position() - paneRect(paneAt(event->position())).center();
    pan_ = zoom_ == 1 ? QPointF() : pivot + (pan_ - pivot) * (zoom_ / before);
    update();
}

} // namespace ember::ui
