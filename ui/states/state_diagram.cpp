#include "ui/states/state_diagram.h"

#include <QLineF>
#include <QObject>

namespace ember {
namespace {

constexpr double nestPadding = 14;
constexpr double columnPitch = 250;
constexpr double rowPitch = 90;
constexpr double arrowSpacing = 20;
constexpr qsizetype mostActionLines = 2;

/// Lays out boxes. Those with no stored position go in columns, one for each top-level state.
class BoxPlacer {
public:
    BoxPlacer(const Machine& machine, const Wiring& wiring, const Document& document,
              std::vector<StateDiagram::Box>& boxes)
        : machine_(machine), wiring_(wiring), document_(document), boxes_(boxes) {}

    void placeAll() {
        boxes_.push_back(
            {Statechart::top,
             {spotOf("", {-columnPitch * 0.8, 0}), QSizeF(92, StateDiagram::headerHeight)},
             QObject::tr("Any state")});
        for (const int state : wiring_.chart().childrenOf(Statechart::top)) {
            place(state);
            next_ = {next_.x() + columnPitch, ++columns_ % 2 * rowPitch};
        }
    }

private:
    QPointF spotOf(const std::string& name, QPointF otherwise) const {
        for (const Machine::Spot& spot : machine_.layout) {
            if (spot.state == name)
                return {spot.x, spot.y};
        }
        return otherwise;
    }

    QRectF place(int state) {
        const Machine::Node& node = machine_.states[state];
        const int parent = wiring_.chart().parentOf(state);
        const bool parentChooses = wiring_.picksOf(parent) != Machine::Node::Picks::Initial;
        const std::size_t index = boxes_.size();
        boxes_.push_back({state,
                          {},
                          QString::fromStdString(node.name),
                          linesOf(node),
                          !parentChooses && wiring_.initialOf(parent) == state});

        QRectF rect;
        for (const int child : wiring_.chart().childrenOf(state))
            rect |= place(child);
        boxes_[index].hasChildren = !rect.isNull();
        if (rect.isNull()) {
            const auto lines = static_cast<double>(boxes_[index].lines.size());
            rect = {node.name.empty() ? next_ : spotOf(node.name, next_),
                    QSizeF(StateDiagram::boxWidth, StateDiagram::headerHeight +
                                                       lines * StateDiagram::lineHeight +
                                                       (lines > 0 ? 4 : 0))};
            next_.ry() += rowPitch;
        } else {
            rect.adjust(-nestPadding, -StateDiagram::headerHeight - 4, nestPadding, nestPadding);
            boxes_[index].lines += traitsOf(node);
        }
        return boxes_[index].rect = rect;
    }

    QStringList linesOf(const Machine::Node& node) const {
        QStringList lines;
        for (const auto* actions : {&node.entry, &node.update}) {
            for (const Machine::Action& action : *actions)
                lines.append(QString::fromStdString(describe(action, document_)));
        }
        for (const Machine::Action& action : node.exit)
            lines.append(QObject::tr("on exit: %1")
                             .arg(QString::fromStdString(describe(action, document_))));
        if (lines.size() > mostActionLines)
            lines[mostActionLines - 1] += ", …";
        return lines.mid(0, mostActionLines);
    }

    static QStringList traitsOf(const Machine::Node& node) {
        constexpr std::array picks{"", "random", "fuzzy choice", "plans"};
        constexpr std::array histories{"", "history", "deep history"};
        QStringList traits{QObject::tr(picks.at(static_cast<int>(node.picks))),
                           QObject::tr(histories.at(static_cast<int>(node.history)))};
        traits.removeAll("");
        return traits;
    }

    const Machine& machine_;
    const Wiring& wiring_;
    const Document& document_;
    std::vector<StateDiagram::Box>& boxes_;
    QPointF next_;
    int columns_ = 0;
};

/// The point where the ray from `inside` through `towards` leaves `box`.
QPointF exitFrom(const QRectF& box, QPointF inside, QPointF towards) {
    const QPointF way = towards - inside;
    const auto shareTo = [](double edge, double start, double step) {
        return step == 0 ? largestNumber : (edge - start) / step;
    };
    return inside +
           way * std::min(shareTo(way.x() > 0 ? box.right() : box.left(), inside.x(), way.x()),
                          shareTo(way.y() > 0 ? box.bottom() : box.top(), inside.y(), way.y()));
}

/// Each later arrow between the same two boxes bows further out.
QPainterPath arrowBetween(const QRectF& from, const QRectF& to, double bow) {
    QPainterPath line;
    if (from.intersects(to)) {
        const QRectF& inner = from.width() < to.width() ? from : to;
        const double reach = 2 * arrowSpacing + std::abs(bow);
        const auto edgeOf = [&](const QRectF& box, double shift) {
            return QPointF(inner.center().x() + shift, box.top());
        };
        line.moveTo(edgeOf(from, -25));
        line.cubicTo(edgeOf(from | to, -35) - QPointF(0, reach),
                     edgeOf(from | to, 35) - QPointF(0, reach), edgeOf(to, 25));
        return line;
    }

    // On a large box, the arrow attaches to the part nearest the other box.
    const auto nearestIn = [](const QRectF& box, QPointF point) {
        const double x = std::max(0.0, box.width() / 2 - StateDiagram::boxWidth / 2);
        const double y = std::max(0.0, box.height() / 2 - 30);
        const QPointF way = point - box.center();
        return box.center() + QPointF(std::clamp(way.x(), -x, x), std::clamp(way.y(), -y, y));
    };
    const QLineF direct(nearestIn(from, to.center()), nearestIn(to, from.center()));
    const QLineF normal = direct.normalVector().unitVector();
    const QPointF middle =
        (exitFrom(from, direct.p1(), direct.p2()) + exitFrom(to, direct.p2(), direct.p1())) / 2 +
        QPointF(normal.dx(), normal.dy()) * bow;
    line.moveTo(exitFrom(from, direct.p1(), middle));
    line.quadTo(middle, exitFrom(to, direct.p2(), middle));
    return line;
}

} // namespace

StateDiagram::StateDiagram(const Machine& machine, const Document& document) {
    const Wiring wiring(machine);
    BoxPlacer(machine, wiring, document, boxes).placeAll();

    std::map<std::pair<int, int>, int> counts;
    for (const Wiring::Link& link : wiring.links())
        counts[{link.from, link.to}] = 0;
    for (const Wiring::Link& link : wiring.links()) {
        QStringList words;
        for (const Machine::Condition& condition : machine.transitions[link.transition].conditions)
            words.append(QString::fromStdString(describe(condition, document)));
        const double bow = arrowSpacing * (2 * counts[{link.from, link.to}]++ +
                                           (counts.contains({link.to, link.from}) ? 1 : 0));
        arrows.push_back({link.transition,
                          arrowBetween(boxOf(link.from).rect, boxOf(link.to).rect, bow),
                          words.isEmpty() ? QObject::tr("immediately") : words.join(", ")});
    }
}

const StateDiagram::Box& StateDiagram::boxOf(int state) const {
    return *std::find_if(boxes.begin(), boxes.end(),
                         [=](const Box& box) { return box.state == state; });
}

const StateDiagram::Box* StateDiagram::boxAt(QPointF point) const {
    const auto found = std::find_if(boxes.rbegin(), boxes.rend(),
                                    [=](const Box& box) { return box.rect.contains(point); });
    return found == boxes.rend() ? nullptr : &*found;
}

const StateDiagram::Box* StateDiagram::portAt(QPointF point, double slack) const {
    const auto found = std::find_if(boxes.rbegin(), boxes.rend(), [=](const Box& box) {
        return QLineF(box.port(), point).length() <= slack;
    });
    return found == boxes.rend() ? nullptr : &*found;
}

const StateDiagram::Arrow* StateDiagram::arrowAt(QPointF point, double slack) const {
    const Arrow* nearest = nullptr;
    for (const Arrow& arrow : arrows) {
        const int steps = std::clamp(static_cast<int>(arrow.line.length() / 3), 2, 400);
        for (int i = 0; i <= steps; ++i) {
            if (const double gap =
                    QLineF(arrow.line.pointAtPercent(1.0 * i / steps), point).length();
                gap < slack)
                std::tie(nearest, slack) = std::pair(&arrow, gap);
        }
    }
    return nearest;
}

QRectF StateDiagram::bounds() const {
    QRectF all;
    for (const Box& box : boxes)
        all |= box.rect;
    for (const Arrow& arrow : arrows)
        all |= arrow.line.boundingRect();
    return all;
}

} // namespace ember
