#pragma once

#include "ui/states/state_watch.h"
#include "ui/timeline/time_axis.h"

class QPainter;

namespace ember {

/// A row of states along the timeline for each character that a machine drives.
class StateStrips {
public:
    /// Past this many, the watched one takes the last row.
    static constexpr std::size_t mostRows = 4;

    StateStrips(Session& session, StateWatch& watch, const TimeAxis& axis)
        : session_(session), watch_(watch), axis_(axis) {}

    /// With the names to the left of the axis.
    QRectF area;

    /// What `area` should have.
    int height() const;
    QRectF rowOf(std::size_t index) const;

    void paint(QPainter& painter) const;
    void click(QPointF point) const;

private:
    ObjectIds listed() const;
    void paintRow(QPainter& painter, const ObjectId& id, const QRectF& row) const;

    Session& session_;
    StateWatch& watch_;
    const TimeAxis& axis_;
};

} // namespace ember
