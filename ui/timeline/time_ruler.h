#pragma once

#include "ui/timeline/time_axis.h"

#include <QString>

#include <vector>

class QPainter;

namespace ember::ui {

constexpr int rulerHeight = 26;

/// The smallest step of the form 1, 2 or 5 times a power of ten that is at least `minimum`.
double niceStep(double minimum);

/// Formats `frame` as HH:MM:SS:FF. Fractional video rates use non-drop-frame timecode.
QString formatTimecode(std::int64_t frame, Rate frames);

/// Paints the time scale above the keys, and the grid and playhead that extend down from it.
struct TimeRuler {
    const TimeAxis& axis;
    Rate frames;
    bool showsTimecode;

    /// Paints a vertical line at each labelled frame.
    void paintGrid(QPainter& painter) const;

    /// Dims the times outside the playback range.
    void paintPlaybackRange(QPainter& painter, Interval range) const;

    /// Paints a bar under the scale, up to the time that has been simulated.
    void paintSimulatedRange(QPainter& painter, Ticks until) const;
    /// Paints the playhead, and the frame labels that do not overlap it.
    void paintScale(QPainter& painter, Ticks time) const;

private:
    QRectF scaleRect() const {
        return {axis.area.left(), axis.area.top() - rulerHeight, axis.area.width(), rulerHeight};
    }
    QString labelOf(std::int64_t frame) const;
    std::vector<std::int64_t> labelledFrames() const;
};

} // namespace ember::ui
