#pragma once

#include "authoring/tools.h"
#include "sim/behaviour.h"
#include "ui/session/session.h"
#include "ui/timeline/time_axis.h"
#include "ui/widgets/drag_tool.h"

namespace ember {

/// The active object's clips, as bars along the timeline. Dragging one moves it, and dragging its
/// end sets its length.
class ClipStrips {
public:
    /// Later clips share the rows of earlier ones.
    static constexpr std::size_t mostRows = 4;

    ClipStrips(Session& session, const TimeAxis& axis) : session_(session), axis_(axis) {}

    /// With the name to the left of the axis.
    QRectF area;

    void rebuild();

    /// What `area` should have.
    int height() const;

    /// From its start to where it starts to fade out, or holds still.
    QRectF barOf(std::size_t index) const;
    std::optional<std::size_t> clipAt(QPointF point) const;
    bool isOnEnd(std::size_t index, QPointF point) const;

    std::unique_ptr<DragTool> toolFor(std::size_t index, QPointF from) const;
    void reveal(std::size_t index) const;

    /// The names of the events at a point, or else how to use the bar there.
    QString tipAt(QPointF point) const;
    void paint(QPainter& painter) const;

private:
    double xOf(double seconds) const;
    void paintBar(QPainter& painter, std::size_t index) const;

    Session& session_;
    const TimeAxis& axis_;
    ObjectId owner_;
    std::vector<Stint> stints_;
};

} // namespace ember
