#include "ui/states/state_graph_layout.h"

#include <QLineF>
#include <QObject>

namespace ember::ui {
namespace {

constexpr double nestPadding = 14;
constexpr double columnPitch = 250;
constexpr double rowPitch = 90;
constexpr double arrowSpacing = 20;
constexpr int maxLabelDistance = 110;
constexpr qsizetype maxActionLines = 2;

/// Lays out boxes. Those with no stored position go in columns, one for each top-level state.
class StateBoxPlacer {
public:
    StateBoxPlacer(const ai::StateMachine& machine, const ai::CompiledStateMachine& compiled,
                   const model::Document& document, std::vector<StateGraphLayout::Box>& boxes)
        : machine_(machine), compiled_(compiled), document_(document), boxes_(boxes) {}

    void placeAll() {
        boxes_.push_back({agents::Statechart::root,
                          {storedPosition("", {-columnPitch * 0.8, 0}),
                           QSizeF(92, StateGraphLayout::headerHeight)},
                          QObject::tr("Any state")});
        for (const int state : compiled_.chart().childrenOf(agents::Statechart::root)) {
            place(state);
            next_ = {next_.x() + columnPitch, ++columns_ % 2 * rowPitch};
        }
    }

private:
    QPointF storedPosition(const std::string& name, QPointF fallback) const {
        for (const ai::StateMachine::NodePosition& placement : machine_.layout) {
            if (placement.state == name)
                return {placement.x, placement.y};
        }
        return fallback;
    }

    QRectF place(int state) {
        const ai::StateMachine::StateNode& node = machine_.states[state];
        const int parent = compiled_.chart().parentOf(state);
        const bool parentChooses =
            compiled_.selectionOf(parent) != ai::StateMachine::StateNode::Selection::Initial;
        const std::size_t index = boxes_.size();
        boxes_.push_back({state,
                          {},
                          QString::fromStdString(node.name),
                          summarizeActions(node),
                          !parentChooses && compiled_.initialChildOf(parent) == state});

        QRectF rect;
        for (const int child : compiled_.chart().childrenOf(state))
            rect |= place(child);
        boxes_[index].hasChildren = !rect.isNull();
        if (rect.isNull()) {
            const auto lines = static_cast<double>(boxes_[index].lines.size());
            rect = {node.name.empty() ? next_ : storedPosition(node.name, next_),
                    QSizeF(StateGraphLayout::boxWidth, StateGraphLayout::headerHeight +
                                                           lines * StateGraphLayout::lineHeight +
                                                           (lines > 0 ? 4 : 0))};
            next_.ry() += rowPitch;
        } else {
            rect.adjust(-nestPadding, -StateGraphLayout::headerHeight - 4, nestPadding,
                        nestPadding);
            boxes_[index].lines += summarizeModes(node);
        }
        return boxes_[index].rect = rect;
    }

    QStringList summarizeActions(const ai::StateMachine::StateNode& node) const {
        QStringList lines;
        for (const auto* actions : {&node.entry, &node.update}) {
            for (const ai::StateMachine::Action& action : *actions)
                lines.append(QString::fromStdString(ai::describe(action, document_)));
        }
        for (const ai::StateMachine::Action& action : node.exit)
            lines.append(QObject::tr("on exit: %1")
                             .arg(QString::fromStdString(ai::describe(action, document_))));
        if (lines.size() > maxActionLines)
            lines[maxActionLines - 1] += ", …";
        return lines.mid(0, maxActionLines);
    }

    static QStringList summarizeModes(const ai::StateMachine::StateNode& node) {
        constexpr std::array picks{"", "random", "fuzzy choice", "plans"};
        constexpr std::array histories{"", "history", "deep history"};
        QStringList modes{QObject::tr(picks.at(static_cast<int>(node.selection))),
                          QObject::tr(histories.at(static_cast<int>(node.history)))};
        modes.removeAll("");
        return modes;
    }

    const ai::StateMachine& machine_;
    const ai::CompiledStateMachine& compiled_;
    const model::Document& document_;
    std::vector<StateGraphLayout::Box>& boxes_;
    QPointF next_;
    int columns_ = 0;
};

/// The point where the ray from `inside` through `towards` leaves `box`.
QPointF rayBoxExit(const QRectF& box, QPointF inside, QPointF towards) {
    const QPointF direction = towards - inside;
    const auto fractionTo = [](double edge, double start, double step) {
        return step == 0 ? model::maxPropertyValue : (edge - start) / step;
    };
    return inside + direction * std::min(fractionTo(direction.x() > 0 ? box.right() : box.left(),
                                                    inside.x(), direction.x()),
                                         fractionTo(direction.y() > 0 ? box.bottom() : box.top(),
                                                    inside.y(), direction.y()));
}

/// Each later arrow between the same two boxes bows further out.
QPainterPath buildArrowPath(const QRectF& from, const QRectF& to, double bow) {
    QPainterPath line;
    if (from.intersects(to)) {
        const QRectF& inner = from.width() < to.width() ? from : to;
        const double loopHeight = 2 * arrowSpacing + std::abs(bow);
        const auto edgeOf = [&](const QRectF& box, double shift) {
            return QPointF(inner.center().x() + shift, box.top());
        };
        line.moveTo(edgeOf(from, -25));
        line.cubicTo(edgeOf(from | to, -35) - QPointF(0, loopHeight),
                     edgeOf(from | to, 35) - QPointF(0, loopHeight), edgeOf(to, 25));
        return line;
    }

    // On a large box, the arrow attaches to the part nearest the other box.
    const auto nearestIn = [](const QRectF& box, QPointF point) {
        const double x = std::max(0.0, box.width() / 2 - StateGraphLayout::boxWidth / 2);
        const double y = std::max(0.0, box.height() / 2 - 30);
        const QPointF direction = point - box.center();
        return box.center() +
               QPointF(std::clamp(direction.x(), -x, x), std::clamp(direction.y(), -y, y));
    };
    const QLineF direct(nearestIn(from, to.center()), nearestIn(to, from.center()));
    const QLineF normal = direct.normalVector().unitVector();
    const QPointF middle =
        (rayBoxExit(from, direct.p1(), direct.p2()) + rayBoxExit(to, direct.p2(), direct.p1())) /
            2 +
        QPointF(normal.dx(), normal.dy()) * bow;
    line.moveTo(rayBoxExit(from, direct.p1(), middle));
    line.quadTo(middle, rayBoxExit(to, direct.p2(), middle));
    return line;
}

} // namespace

StateGraphLayout::StateGraphLayout(const ai::StateMachine& machine,
                                   const model::Document& document) {
    const ai::CompiledStateMachine compiled(machine);
    StateBoxPlacer(machine, compiled, document, boxes).placeAll();

    std::map<std::pair<int, int>, int> counts;
    for (const ai::CompiledStateMachine::Link& link : compiled.links())
        counts[{link.from, link.to}] = 0;
    for (const ai::CompiledStateMachine::Link& link : compiled.links()) {
        QStringList conditionTexts;
        for (const ai::StateMachine::Condition& condition :
             machine.transitions[link.transition].conditions)
            conditionTexts.append(QString::fromStdString(ai::describe(condition, document)));
        const double bow = arrowSpacing * (2 * counts[{link.from, link.to}]++ +
                                           (counts.contains({link.to, link.from}) ? 1 : 0));
        arrows.push_back(
            {link.transition, buildArrowPath(boxOf(link.from).rect, boxOf(link.to).rect, bow),
             conditionTexts.isEmpty() ? QObject::tr("immediately") : conditionTexts.join(", ")});
    }
}

const StateGraphLayout::Box& StateGraphLayout::boxOf(int state) const {
    return *std::find_if(boxes.begin(), boxes.end(),
                         [=](const Box& box) { return box.state == state; });
}

const StateGraphLayout::Box* StateGraphLayout::boxAt(QPointF point) const {
    const auto found = std::find_if(boxes.rbegin(), boxes.rend(),
                                    [=](const Box& box) { return box.rect.contains(point); });
    return found == boxes.rend() ? nullptr : &*found;
}

const StateGraphLayout::Box* StateGraphLayout::portAt(QPointF point, double tolerance) const {
    const auto found = std::find_if(boxes.rbegin(), boxes.rend(), [=](const Box& box) {
        return QLineF(box.port(), point).length() <= tolerance;
    });
    return found == boxes.rend() ? nullptr : &*found;
}

const StateGraphLayout::Arrow* StateGraphLayout::arrowAt(QPointF point, double tolerance) const {
    const Arrow* nearest = nullptr;
    for (const Arrow& arrow : arrows) {
        const int steps = std::clamp(static_cast<int>(arrow.line.length() / 3), 2, 400);
        for (int i = 0; i <= steps; ++i) {
            if (const double distance =
                    QLineF(arrow.line.pointAtPercent(1.0 * i / steps), point).length();
                distance < tolerance)
                std::tie(nearest, tolerance) = std::pair(&arrow, distance);
        }
    }
    return nearest;
}

QRectF StateGraphLayout::bounds() const {
    QRectF all;
    for (const Box& box : boxes)
        all |= box.rect;
    for (const Arrow& arrow : arrows)
        all |= arrow.line.boundingRect();
    return all;
}

QRectF StateGraphLayout::labelRectOf(const Arrow& arrow, QSizeF size) const {
    const auto isClear = [&](const QRectF& label) {
        const auto coversArrowAt = [&](double fraction) {
            return label.adjusted(-4, -4, 4, 4).contains(arrow.line.pointAtPercent(fraction));
        };
        return std::ranges::none_of(std::array{0.0, 0.15, 0.8, 1.0}, coversArrowAt) &&
               std::ranges::none_of(boxes, [&](const Box& box) {
                   return !box.hasChildren && box.rect.intersects(label);
               });
    };

    // It moves towards the side that the arrow bows to, away from any arrow that comes back.
    const QPointF side = QLineF::fromPolar(1, arrow.line.angleAtPercent(0.5) + 90).p2();
    QRectF centred({}, size);
    centred.moveCenter(arrow.line.pointAtPercent(0.5));
    for (int distance = 0; distance < maxLabelDistance; distance += 4) {
        if (isClear(centred.translated(side * distance)))
            return centred.translated(side * distance);
    }
    return centred.translated(side * size.height());
}

} // namespace ember::ui
