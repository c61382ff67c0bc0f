#pragma once

#include "ai/state_machine.h"

#include <QPainterPath>
#include <QStringList>

namespace ember::ui {

/// The layout of a state machine's boxes and arrows, in graph coordinates (unzoomed pixels).
struct StateGraphLayout {
    static constexpr double boxWidth = 132;
    static constexpr double headerHeight = 24;
    static constexpr double lineHeight = 14;

    struct Box {
        int state; ///< `Statechart::root` for the Any state box.
        QRectF rect{};
        QString name{};
        QStringList lines{}; ///< A summary of the state's actions.
        bool isInitial = false;
        bool hasChildren = false;

        /// The point from which a new transition is dragged.
        QPointF port() const { return {rect.right(), rect.top() + headerHeight / 2}; }
    };

    struct Arrow {
        std::size_t transition;
        QPainterPath line;
        QString label;
    };

    StateGraphLayout() = default;
    StateGraphLayout(const ai::StateMachine& machine, const model::Document& document);

    const Box& boxOf(int state) const;

    /// The innermost box that contains `point`, or null.
    const Box* boxAt(QPointF point) const;
    const Box* portAt(QPointF point, double tolerance) const;
    const Arrow* arrowAt(QPointF point, double tolerance) const;
    QRectF bounds() const;

    /// Where a label of that size goes: on the middle of the arrow if most of the arrow still
    /// shows, or else at the nearest place beside it that is clear.
    QRectF labelRectOf(const Arrow& arrow, QSizeF size) const;

    std::vector<Box> boxes; ///< Parents come before their children.
    std::vector<Arrow> arrows;
};

} // namespace ember::ui
