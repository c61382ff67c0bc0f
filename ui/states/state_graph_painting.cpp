#include "ui/states/state_graph.h"

#include "ui/theme/theme.h"
#include "ui/widgets/small_widgets.h"

#include <QPainter>

namespace ember {
namespace {

constexpr double boxCorner = 6;
constexpr int widestLabel = 170;

QFont smallFont(QFont font) {
    font.setPixelSize(11);
    return font;
}

} // namespace

bool StateGraph::isLit(const StateDiagram::Box& box) const {
    return lit_ && box.state != Statechart::top &&
           std::find(lit_->states.begin(), lit_->states.end(), box.name.toStdString()) !=
               lit_->states.end();
}

void StateGraph::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme::window);
    painter.setRenderHint(QPainter::Antialiasing);
    if (machine_.empty())
        return;

    painter.setFont(smallFont(font()));
    painter.setPen(theme::faded(theme::dimText, 0.8));
    writeElided(
        painter, {8, height() - 20.0, width() - 16.0, 18},
        tr("Double-click to add a state. Drag from a state's dot to another for a transition."));

    painter.setTransform(view_);
    for (const StateDiagram::Box& box : diagram_.boxes)
        paintBox(painter, box);
    for (const StateDiagram::Arrow& arrow : diagram_.arrows)
        paintArrow(painter, arrow);
    painter.resetTransform();
    tools_.paint(painter);
}

void StateGraph::paintBox(QPainter& painter, const StateDiagram::Box& box) const {
    const std::string path = "states." + std::to_string(box.state);
    const bool isFlagged = !warningAt(path).isEmpty();
    const bool isAny = box.state == Statechart::top;
    const QColor own =
        isAny || box.hasChildren ? theme::hover.lighter(140) : colorOfState(box.state);
    const QColor ground = box.hasChildren ? theme::sunken : theme::panel;
    const QColor edge = isSelected(path) ? theme::accent
                        : isFlagged      ? theme::warning
                        : isLit(box)     ? own.lighter(190)
                                         : own;
    painter.setPen(QPen(edge, isSelected(path) || isLit(box) ? 2 : 1,
                        isFlagged || isAny ? Qt::DashLine : Qt::SolidLine));
    painter.setBrush(
        theme::mixed(ground, own, (isLit(box) ? 1 : 0.15) * (box.hasChildren ? 0.2 : 1)));
    painter.drawRoundedRect(box.rect, boxCorner, boxCorner);
    painter.setPen(QPen(theme::window, 1));
    painter.setBrush(theme::dimText);
    painter.drawEllipse(box.port(), 4, 4);

    QRectF header(box.rect.topLeft() + QPointF(8, 0),
                  QSizeF(box.rect.width() - 18, StateDiagram::headerHeight));
    if (box.isInitial) {
        const QPointF at(header.left(), header.center().y());
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme::text);
        painter.drawPolygon(
            QPolygonF({at + QPointF(0, -4), at + QPointF(7, 0), at + QPointF(0, 4)}));
        header.setLeft(header.left() + 12);
    }
    painter.setFont(font());
    painter.setPen(isFlagged ? theme::warning : isAny ? theme::dimText : theme::text);
    writeElided(painter, header, isFlagged ? box.name + "  !" : box.name);

    const double afterName = painter.fontMetrics().horizontalAdvance(box.name) + 24;

    painter.setFont(smallFont(font()));
    painter.setPen(isLit(box) && !box.hasChildren ? theme::text : theme::dimText);
    if (box.hasChildren)
        writeElided(painter, header.adjusted(afterName, 0, 0, 0), box.lines.join(", "),
                    Qt::AlignRight);
    QRectF line(box.rect.left() + 8, header.bottom() - 2, box.rect.width() - 12,
                StateDiagram::lineHeight);
    for (const QString& text : box.hasChildren ? QStringList() : box.lines) {
        writeElided(painter, line, text);
        line.translate(0, StateDiagram::lineHeight);
    }
}

void StateGraph::paintArrow(QPainter& painter, const StateDiagram::Arrow& arrow) const {
    const std::string path = "transitions." + std::to_string(arrow.transition);
    const bool hasFired = lit_ && lit_->transition == arrow.transition;
    const bool isFlagged = !warningAt(path).isEmpty();
    const QColor color = isSelected(path) ? theme::accent
                         : isFlagged      ? theme::warning
                         : hasFired       ? QColor(Qt::white)
                                          : theme::dimText;
    painter.strokePath(arrow.line, QPen(color, isSelected(path) || hasFired ? 2.2 : 1.2));

    const QPointF tip = arrow.line.pointAtPercent(1);
    const auto barb = [&](double degrees) {
        return tip + QLineF::fromPolar(10, arrow.line.angleAtPercent(1) + degrees).p2();
    };
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawPolygon(QPolygonF({tip, barb(155), barb(205)}));

    painter.setFont(smallFont(font()));
    QRectF label(
        0, 0, std::min(painter.fontMetrics().horizontalAdvance(arrow.label) + 8, widestLabel), 15);
    label.moveCenter(arrow.line.pointAtPercent(0.5));
    painter.setBrush(theme::faded(theme::window, 0.85));
    painter.drawRoundedRect(label, 4, 4);
    painter.setPen(color);
    writeElided(painter, label, arrow.label, Qt::AlignHCenter);
}

} // namespace ember
