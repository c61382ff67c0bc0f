#pragma once

#include "ui/timeline/time_axis.h"

#include <QString>

#include <vector>

class QPainter;

namespace ember {

constexpr int rulerPixels = 26;

/// The least of 1, 2, 5, 10, 20… (or tenths of them) that is at least `least`.
double roundStep(double least);

/// Hours, minutes, seconds and frames. Video rates count at their nominal rate, with no dropping.
QString timecodeOf(std::int64_t frame, Rate frames);

/// The scale above the keys, and what runs down through them from it.
struct Ruler {
    const TimeAxis& axis;
    Rate frames;
    bool showsTimecode;

    /// A line down from each labelled frame.
    void paintGrid(QPainter& painter) const;

    /// Dims the times that do not play.
    void paintRange(QPainter& painter, Interval range) const;

    /// A bar under the scale, up to where the scene has been simulated.
    void paintSimulated(QPainter& painter, Ticks until) const;
    /// The playhead, and the labels that it leaves room for.
    void paintScale(QPainter& painter, Ticks time) const;

private:
    QRectF band() const {
        return {axis.area.left(), axis.area.top() - rulerPixels, axis.area.width(), rulerPixels};
    }
    QString labelOf(std::int64_t frame) const;
    std::vector<std::int64_t> labelledFrames() const;
};

} // namespace ember
