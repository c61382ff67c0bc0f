#pragma once

#include "ui/states/state_watch.h"
#include "ui/timeline/time_axis.h"

class QPainter;

namespace ember {

/// Shows a row of state history on the timeline for each character that a state machine drives.
class StateStrips {
public:
    /// With more characters than this, the watched character takes the last row.
    static constexpr std::size_t mostRows = 4;

    StateStrips(Session& session, StateWatch& watch, const TimeAxis& axis)
        : session_(session), watch_(watch), axis_(axis) {}

    /// Includes the name column to the left of the time axis.
    QRectF area;

    /// The height that `area` needs, in pixels.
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
