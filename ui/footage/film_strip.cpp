#include "ui/footage/film_strip.h"

#include "ui/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace ember::ui {
namespace {

constexpr int celWidth = 100;
constexpr int celHeight = 104;
constexpr std::int64_t maxHoldFrames = 1000;

} // namespace

FilmStrip::FilmStrip(Session& session, const authoring::ImageEditorLayout& editorLayout)
    : session_(session), editorLayout_(editorLayout), tools_([this] { update(); }) {
    setFixedHeight(celHeight);
    setFocusPolicy(Qt::ClickFocus);
    connect(&loader_, &FootageImageLoader::loaded, this, qOverload<>(&QWidget::update));
}

QRectF FilmStrip::cellRect(std::size_t cel) const {
    return QRectF(static_cast<double>(cel) * celWidth - scroll_, 0, celWidth, celHeight)
        .adjusted(2, 2, -2, -2);
}

QRectF FilmStrip::holdButtonRect(std::size_t cel, bool lengthens) const {
    const QRectF cell = cellRect(cel);
    return {lengthens ? cell.right() - 28 : cell.left(), cell.bottom() - theme::rowHeight, 28,
            theme::rowHeight};
}

std::size_t FilmStrip::celAt(QPointF point) const {
    return std::min(static_cast<std::size_t>(std::max(point.x() + scroll_, 0.0) / celWidth),
                    editorLayout_.stopMotionFrames.size() - 1);
}

std::size_t FilmStrip::currentCel() const {
    std::size_t current = 0;
    for (std::size_t i = 0; i < editorLayout_.stopMotionFrames.size() &&
                            editorLayout_.stopMotionFrames[i].start <= session_.time() + 1;
         ++i)
        current = editorLayout_.stopMotionFrames[i].holdFrames > 0 ? i : current;
    return current;
}

void FilmStrip::scrollTo(double pixels) {
    scroll_ = std::max(
        0.0,
        std::min(pixels,
                 static_cast<double>(editorLayout_.stopMotionFrames.size()) * celWidth - width()));
    update();
}

void FilmStrip::scrollToPlayhead() {
    const double left = static_cast<double>(currentCel()) * celWidth;
    scrollTo(std::min(std::max(scroll_, left + celWidth - width()), left));
}

void FilmStrip::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme::window);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    const std::size_t current = currentCel();
    for (std::size_t i = celAt({});
         !editorLayout_.stopMotionFrames.empty() && i <= celAt(rect().topRight()); ++i) {
        const image::StopMotionFrame& cel = editorLayout_.stopMotionFrames[i];
        const QRectF cell = cellRect(i);
        painter.setPen(i == current ? QPen(theme::accent, 1.5) : QPen(Qt::NoPen));
        painter.setBrush(i == current ? theme::selection : theme::panel);
        painter.drawRoundedRect(cell, 4, 4);

        const QRectF imageArea = cell.adjusted(3, 18, -3, -theme::rowHeight);
        painter.setOpacity(cel.holdFrames > 0 ? 1 : 0.25);
        if (const std::optional<QImage> image = loader_.request(cel.footage, cel.index)) {
            QRectF fitted({}, QSizeF(image->size()).scaled(imageArea.size(), Qt::KeepAspectRatio));
            fitted.moveCenter(imageArea.center());
            painter.drawImage(fitted, *image);
        }
        painter.setOpacity(1);
        const std::vector<std::string>& names = cel.footage->fileNames;
        const QString name =
            names.empty() ? QString::number(cel.index) : QString::fromStdString(names[cel.index]);
        painter.setPen(theme::dimText);
        painter.drawText(cell, Qt::AlignHCenter | Qt::AlignTop,
                         fontMetrics().elidedText(name, Qt::ElideLeft, celWidth - 10));
        painter.setPen(theme::text);
        painter.drawText(holdButtonRect(i, false), Qt::AlignCenter, "−");
        painter.drawText(holdButtonRect(i, true), Qt::AlignCenter, "+");
        painter.drawText(holdButtonRect(i, false).united(holdButtonRect(i, true)), Qt::AlignCenter,
                         cel.holdFrames > 0 ? tr("× %1").arg(cel.holdFrames) : tr("Skip"));
    }
}

void FilmStrip::mousePressEvent(QMouseEvent* event) {
    const QPointF point = event->position();
    if (editorLayout_.stopMotionFrames.empty() || tools_.isActive() ||
        event->button() != Qt::LeftButton)
        return;
    const std::size_t at = celAt(point);
    const auto change = [this, cels = editorLayout_.stopMotionFrames,
                         arrange = editorLayout_.onArrange](
                            const std::function<void(std::vector<image::StopMotionFrame>&)>& edit) {
        std::vector<image::StopMotionFrame> changed = cels;
        edit(changed);
        session_.preview([&](model::Document& document) { arrange(document, changed); });
    };
    if (const int step = holdButtonRect(at, true).contains(point)    ? 1
                         : holdButtonRect(at, false).contains(point) ? -1
                                                                     : 0) {
        change([&](std::vector<image::StopMotionFrame>& cels) {
            cels[at].holdFrames =
                std::clamp<std::int64_t>(cels[at].holdFrames + step, 0, maxHoldFrames);
        });
        session_.commit(tr("Change a hold"));
        return;
    }
    const auto reorder = [=, this](QPointF to, Qt::KeyboardModifiers) {
        change([&](std::vector<image::StopMotionFrame>& cels) {
            const image::StopMotionFrame moved = cels.at(at);
            cels.erase(cels.begin() + static_cast<std::ptrdiff_t>(at));
            cels.insert(cels.begin() +
                            static_cast<std::ptrdiff_t>(std::min(celAt(to), cels.size())),
                        moved);
        });
    };
    tools_.start(
        std::make_unique<EditDragTool>(session_, tr("Reorder photographs"), reorder), point,
        [this, start = editorLayout_.stopMotionFrames[at].start] { session_.setTime(start); });
}

void FilmStrip::mouseMoveEvent(QMouseEvent* event) {
    if (tools_.isActive())
        tools_.move(event->position(), event->modifiers());
}

void FilmStrip::mouseReleaseEvent(QMouseEvent* /*event*/) {
    tools_.finish();
}

void FilmStrip::wheelEvent(QWheelEvent* event) {
    scrollTo(scroll_ - event->angleDelta().x() - event->angleDelta().y());
}

} // namespace ember::ui
