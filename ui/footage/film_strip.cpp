#include "ui/footage/film_strip.h"

#include "ui/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace ember {
namespace {

constexpr int celWidth = 100;
constexpr int celHeight = 104;
constexpr std::int64_t longestHold = 1000;

} // namespace

FilmStrip::FilmStrip(Session& session, const Easel& easel)
    : session_(session), easel_(easel), tools_([this] { update(); }) {
    setFixedHeight(celHeight);
    setFocusPolicy(Qt::ClickFocus);
    connect(&loader_, &PictureLoader::arrived, this, qOverload<>(&QWidget::update));
}

QRectF FilmStrip::cellOf(std::size_t cel) const {
    return QRectF(static_cast<double>(cel) * celWidth - scroll_, 0, celWidth, celHeight)
        .adjusted(2, 2, -2, -2);
}

QRectF FilmStrip::buttonOf(std::size_t cel, bool lengthens) const {
    const QRectF cell = cellOf(cel);
    return {lengthens ? cell.right() - 28 : cell.left(), cell.bottom() - theme::rowHeight, 28,
            theme::rowHeight};
}

std::size_t FilmStrip::celAt(QPointF point) const {
    return std::min(static_cast<std::size_t>(std::max(point.x() + scroll_, 0.0) / celWidth),
                    easel_.cels.size() - 1);
}

std::size_t FilmStrip::currentCel() const {
    std::size_t current = 0;
    for (std::size_t i = 0; i < easel_.cels.size() && easel_.cels[i].start <= session_.time() + 1;
         ++i)
        current = easel_.cels[i].hold > 0 ? i : current;
    return current;
}

void FilmStrip::scrollTo(double pixels) {
    scroll_ = std::max(
        0.0, std::min(pixels, static_cast<double>(easel_.cels.size()) * celWidth - width()));
    update();
}

void FilmStrip::followPlayhead() {
    const double left = static_cast<double>(currentCel()) * celWidth;
    scrollTo(std::min(std::max(scroll_, left + celWidth - width()), left));
}

void FilmStrip::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme::window);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    const std::size_t current = currentCel();
    for (std::size_t i = celAt({}); !easel_.cels.empty() && i <= celAt(rect().topRight()); ++i) {
        const Cel& cel = easel_.cels[i];
        const QRectF cell = cellOf(i);
        painter.setPen(i == current ? QPen(theme::accent, 1.5) : QPen(Qt::NoPen));
        painter.setBrush(i == current ? theme::selection : theme::panel);
        painter.drawRoundedRect(cell, 4, 4);

        const QRectF room = cell.adjusted(3, 18, -3, -theme::rowHeight);
        painter.setOpacity(cel.hold > 0 ? 1 : 0.25);
        if (const std::optional<QImage> image = loader_.find(cel.footage, cel.index)) {
            QRectF fitted({}, QSizeF(image->size()).scaled(room.size(), Qt::KeepAspectRatio));
            fitted.moveCenter(room.center());
            painter.drawImage(fitted, *image);
        }
        painter.setOpacity(1);
        const std::vector<std::string>& names = cel.footage->names;
        const QString name =
            names.empty() ? QString::number(cel.index) : QString::fromStdString(names[cel.index]);
        painter.setPen(theme::dimText);
        painter.drawText(cell, Qt::AlignHCenter | Qt::AlignTop,
                         fontMetrics().elidedText(name, Qt::ElideLeft, celWidth - 10));
        painter.setPen(theme::text);
        painter.drawText(buttonOf(i, false), Qt::AlignCenter, "−");
        painter.drawText(buttonOf(i, true), Qt::AlignCenter, "+");
        painter.drawText(buttonOf(i, false).united(buttonOf(i, true)), Qt::AlignCenter,
                         cel.hold > 0 ? tr("× %1").arg(cel.hold) : tr("Skip"));
    }
}

void FilmStrip::mousePressEvent(QMouseEvent* event) {
    const QPointF point = event->position();
    if (easel_.cels.empty() || tools_.isActive() || event->button() != Qt::LeftButton)
        return;
    const std::size_t at = celAt(point);
    const auto change = [this, cels = easel_.cels, arrange = easel_.arrange](
                            const std::function<void(std::vector<Cel>&)>& how) {
        std::vector<Cel> changed = cels;
        how(changed);
        session_.preview([&](Document& document) { arrange(document, changed); });
    };
    if (const int step = buttonOf(at, true).contains(point)    ? 1
                         : buttonOf(at, false).contains(point) ? -1
                                                               : 0) {
        change([&](std::vector<Cel>& cels) {
            cels[at].hold = std::clamp<std::int64_t>(cels[at].hold + step, 0, longestHold);
        });
        session_.commit(tr("Change a hold"));
        return;
    }
    const auto reorder = [=, this](QPointF to, Qt::KeyboardModifiers) {
        change([&](std::vector<Cel>& cels) {
            const Cel moved = cels.at(at);
            cels.erase(cels.begin() + static_cast<long>(at));
            cels.insert(cels.begin() + static_cast<long>(std::min(celAt(to), cels.size())), moved);
        });
    };
    tools_.start(std::make_unique<EditTool>(session_, tr("Reorder photographs"), reorder), point,
                 [this, start = easel_.cels[at].start] { session_.setTime(start); });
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

} // namespace ember
