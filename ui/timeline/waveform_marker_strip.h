#pragma once

#include "ui/session/session.h"
#include "ui/timeline/time_axis.h"
#include "ui/widgets/drag_tool.h"

namespace ember::ui {

/// Shows the scene's audio waveform and markers in a lane under the keys.
class WaveformMarkerStrip {
public:
    WaveformMarkerStrip(Session& session, const TimeAxis& axis) : session_(session), axis_(axis) {}

    /// Includes the name column to the left of the time axis.
    QRectF area;

    /// The height that `area` needs; 0 if the scene has neither a sound nor markers.
    int height() const;

    void paint(QPainter& painter) const;

    /// Paints a line across the keys at each marker.
    void paintMarkerLines(QPainter& painter) const;

    /// The rectangle of a marker's flag, which holds its name.
    QRectF flagRect(const model::Marker& marker) const;
    std::optional<std::size_t> markerAt(QPointF point) const;
    std::unique_ptr<DragTool> makeMarkerTool(std::size_t index, QPointF from) const;

    /// A tool that sets the preview range to the interval dragged over.
    std::unique_ptr<DragTool> makePreviewRangeTool(QPointF from) const;

private:
    void paintWaveform(QPainter& painter) const;
    void paintFlags(QPainter& painter) const;
    double snappedSecondsAt(double x) const;

    Session& session_;
    const TimeAxis& axis_;
};

/// Changes the scene's settings as one undo step.
void editSceneSettings(Session& session, const QString& label,
                       const std::function<void(model::SceneSettings&)>& change);

Session::Edit makeSceneSettingsEdit(const std::function<void(model::SceneSettings&)>& change);

} // namespace ember::ui
