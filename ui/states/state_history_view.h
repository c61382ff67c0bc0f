#pragma once

#include "ui/states/state_machine_watcher.h"
#include "ui/timeline/time_axis.h"

class QPainter;

namespace ember::ui {

/// Shows a row of state history on the timeline for each character that a state machine drives.
class StateHistoryView {
public:
    /// With more characters than this, the watched character takes the last row.
    static constexpr std::size_t maxRows = 4;

    StateHistoryView(Session& session, StateMachineWatcher& watcher, const TimeAxis& axis)
        : session_(session), watcher_(watcher), axis_(axis) {}

    /// Includes the name column to the left of the time axis.
    QRectF area;

    /// The height that `area` needs, in pixels.
    int height() const;
    QRectF rowRect(std::size_t index) const;

    void paint(QPainter& painter) const;
    void handleClick(QPointF point) const;

private:
    model::ObjectIds listedObjects() const;
    void paintRow(QPainter& painter, const model::ObjectId& id, const QRectF& row) const;

    Session& session_;
    StateMachineWatcher& watcher_;
    const TimeAxis& axis_;
};

} // namespace ember::ui
