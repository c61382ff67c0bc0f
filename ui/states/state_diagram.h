#pragma once

#include "ai/machine.h"

#include <QPainterPath>
#include <QStringList>

namespace ember {

/// Where a machine's boxes and arrows are, in the graph's own pixels.
struct StateDiagram {
    static constexpr double boxWidth = 132;
    static constexpr double headerHeight = 24;
    static constexpr double lineHeight = 14;

    struct Box {
        int state; ///< `Statechart::top` for the box of any state.
        QRectF rect{};
        QString name{};
        QStringList lines{}; ///< What it does.
        bool isInitial = false;
        bool hasChildren = false;

        /// Where an arrow is dragged from.
        QPointF port() const { return {rect.right(), rect.top() + headerHeight / 2}; }
    };

    struct Arrow {
        std::size_t transition;
        QPainterPath line;
        QString label;
    };

    StateDiagram() = default;
    StateDiagram(const Machine& machine, const Document& document);

    const Box& boxOf(int state) const;

    /// The innermost.
    const Box* boxAt(QPointF point) const;
    const Box* portAt(QPointF point, double slack) const;
    const Arrow* arrowAt(QPointF point, double slack) const;
    QRectF bounds() const;

    std::vector<Box> boxes; ///< Each comes before those inside it.
    std::vector<Arrow> arrows;
};

} // namespace ember
