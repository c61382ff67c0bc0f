#pragma once

#include "ui/session/session.h"
#include "ui/timeline/time_axis.h"
#include "ui/widgets/drag_tool.h"

namespace ember::ui {

/// Shows each shot's camera in a lane under the keys.
class CutStrip {
public:
    CutStrip(Session& session, const TimeAxis& axis) : session_(session), axis_(axis) {}

    /// Includes the name column to the left of the time axis.
    QRectF area;

    /// The height that `area` needs; 0 if the scene has no cuts.
    int height() const;

    void paint(QPainter& painter) const;

    /// The cut that begins the shot at `point`.
    std::optional<std::size_t> cutAt(QPointF point) const;

    std::unique_ptr<DragTool> makeDragTool(std::size_t index, QPointF from) const;

    /// Offers the other cameras, and to remove the cut.
    void showMenu(std::size_t index, QWidget& parent, QPoint position) const;

private:
    Session& session_;
    const TimeAxis& axis_;
};

/// Cuts at the playhead to the selected camera, or else to a new one where the last shot's is.
void addCut(Session& session);

} // namespace ember::ui
