#include "ui/states/state_graph_view.h"

#include "ui/theme/theme.h"
#include "ui/widgets/common_widgets.h"

#include <QPainter>

namespace ember::ui {
namespace {

constexpr double stateBoxCornerRadius = 6;
constexpr int maxTransitionLabelWidth = 170;

QFont smallGraphFont(QFont font) {
    font.setPixelSize(11);
    return font;
}

} // namespace

bool StateGraphView::isActiveState(const StateGraphLayout::Box& box) const {
    return activeVisit_ && box.state != agents::Statechart::root &&
           std::find(activeVisit_->states.begin(), activeVisit_->states.end(),
                     box.name.toStdString()) != activeVisit_->states.end();
}

void StateGraphView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme::window);
    painter.setRenderHint(QPainter::Antialiasing);
    if (machine_.empty())
        return;

    painter.setFont(smallGraphFont(font()));
    painter.setPen(theme::withOpacity(theme::dimText, 0.8));
    drawElidedText(
        painter, {8, height() - 20.0, width() - 16.0, 18},
        tr("Double-click to add a state. Drag from a state's dot to another for a transition."));

    painter.setTransform(viewTransform_);
    for (const StateGraphLayout::Box& box : graphLayout_.boxes)
        paintBox(painter, box);
    for (const StateGraphLayout::Arrow& arrow : graphLayout_.arrows)
        paintArrow(painter, arrow);
    painter.resetTransform();
    tools_.paint(painter);
}

void StateGraphView::paintBox(QPainter& painter, const StateGraphLayout::Box& box) const {
    const std::string path = "states." + std::to_string(box.state);
    const bool hasWarning = !warningAt(path).isEmpty();
    const bool isAny = box.state == agents::Statechart::root;
    const QColor stateColor =
        isAny || box.hasChildren ? theme::hover.lighter(140) : colorOfState(box.state);
    const QColor background = box.hasChildren ? theme::sunken : theme::panel;
    const QColor edge = isSelected(path)     ? theme::accent
                        : hasWarning         ? theme::warning
                        : isActiveState(box) ? stateColor.lighter(190)
                                             : stateColor;
    painter.setPen(QPen(edge, isSelected(path) || isActiveState(box) ? 2 : 1,
                        hasWarning || isAny ? Qt::DashLine : Qt::SolidLine));
    painter.setBrush(theme::mixColors(
        background, stateColor, (isActiveState(box) ? 1 : 0.15) * (box.hasChildren ? 0.2 : 1)));
    painter.drawRoundedRect(box.rect, stateBoxCornerRadius, stateBoxCornerRadius);
    painter.setPen(QPen(theme::window, 1));
    painter.setBrush(theme::dimText);
    painter.drawEllipse(box.port(), 4, 4);

    QRectF header(box.rect.topLeft() + QPointF(8, 0),
                  QSizeF(box.rect.width() - 18, StateGraphLayout::headerHeight));
    if (box.isInitial) {
        const QPointF at(header.left(), header.center().y());
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme::text);
        painter.drawPolygon(
            QPolygonF({at + QPointF(0, -4), at + QPointF(7, 0), at + QPointF(0, 4)}));
        header.setLeft(header.left() + 12);
    }
    painter.setFont(font());
    painter.setPen(hasWarning ? theme::warning : isAny ? theme::dimText : theme::text);
    drawElidedText(painter, header, hasWarning ? box.name + "  !" : box.name);

    const double afterName = painter.fontMetrics().horizontalAdvance(box.name) + 24;

    painter.setFont(smallGraphFont(font()));
    painter.setPen(isActiveState(box) && !box.hasChildren ? theme::text : theme::dimText);
    if (box.hasChildren)
        drawElidedText(painter, header.adjusted(afterName, 0, 0, 0), box.lines.join(", "),
                       Qt::AlignRight);
    QRectF line(box.rect.left() + 8, header.bottom() - 2, box.rect.width() - 12,
                StateGraphLayout::lineHeight);
    for (const QString& text : box.hasChildren ? QStringList() : box.lines) {
        drawElidedText(painter, line, text);
        line.translate(0, StateGraphLayout::lineHeight);
    }
}

void StateGraphView::paintArrow(QPainter& painter, const StateGraphLayout::Arrow& arrow) const {
    const std::string path = "transitions." + std::to_string(arrow.transition);
    const bool hasFired = activeVisit_ && activeVisit_->transition == arrow.transition;
    const bool hasWarning = !warningAt(path).isEmpty();
    const QColor color = isSelected(path) ? theme::accent
                         : hasWarning     ? theme::warning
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

    painter.setFont(smallGraphFont(font()));
    const QRectF label = graphLayout_.labelRectOf(
        arrow, QSizeF(std::min(painter.fontMetrics().horizontalAdvance(arrow.label) + 8,
                               maxTransitionLabelWidth),
                      15));
    painter.setBrush(theme::withOpacity(theme::window, 0.85));
    painter.drawRoundedRect(label, 4, 4);
    painter.setPen(color);
    drawElidedText(painter, label, arrow.label, Qt::AlignHCenter);
}

} // namespace ember::ui
