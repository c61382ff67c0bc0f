#pragma once

#include "authoring/tools.h"
#include "sim/behaviour.h"
#include "ui/session/session.h"
#include "ui/timeline/time_axis.h"
#include "ui/widgets/drag_tool.h"

namespace ember::ui {

/// Shows the active object's clips as bars along the timeline. Dragging a bar moves the clip, and
/// dragging its end sets the clip's length.
class ClipStripView {
public:
    /// Later clips share the rows of earlier ones.
    static constexpr std::size_t maxRows = 4;

    ClipStripView(Session& session, const TimeAxis& axis) : session_(session), axis_(axis) {}

    /// Includes the name column to the left of the time axis.
    QRectF area;

    void rebuild();

    /// The height that `area` needs, in pixels.
    int height() const;

    /// A clip's bar, from its start to where it begins to fade out or holds its last pose.
    QRectF barRect(std::size_t index) const;
    std::optional<std::size_t> clipAt(QPointF point) const;
    bool isOnResizeHandle(std::size_t index, QPointF point) const;

    std::unique_ptr<DragTool> makeDragTool(std::size_t index, QPointF from) const;
    void revealInInspector(std::size_t index) const;

    /// The tooltip for `point`: the name of the event there, or else how to use the bar.
    QString tooltipAt(QPointF point) const;
    void paint(QPainter& painter) const;

private:
    double xOf(double seconds) const;
    void paintBar(QPainter& painter, std::size_t index) const;

    Session& session_;
    const TimeAxis& axis_;
    model::ObjectId owner_;
    std::vector<authoring::ClipStrip> strips_;
};

} // namespace ember::ui
