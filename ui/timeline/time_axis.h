#pragma once

#include "core/time.h"

#include <QRectF>

#include <algorithm>

namespace ember::ui {

/// Maps between time and x coordinates in the area where keys are drawn.
struct TimeAxis {
    QRectF area;
    double startSeconds = 0;
    double pixelsPerSecond = 100;

    double xOf(Ticks time) const {
        return area.left() + (toSeconds(time) - startSeconds) * pixelsPerSecond;
    }
    double secondsAt(double x) const { return startSeconds + (x - area.left()) / pixelsPerSecond; }
    Ticks timeAt(double x) const { return toTicks(secondsAt(x)); }

    void pan(double pixels) {
        startSeconds = std::clamp(startSeconds - pixels / pixelsPerSecond, -2 * maxSceneSeconds,
                                  maxSceneSeconds);
    }

    /// Zooms about `x`, so that the time there stays fixed.
    void zoom(double factor, double x) {
        const double anchorSeconds = secondsAt(x);
        pixelsPerSecond = std::clamp(pixelsPerSecond * factor, 0.002, 20'000.0);
        startSeconds = anchorSeconds - (x - area.left()) / pixelsPerSecond;
    }

    void frame(Interval interval) {
        constexpr double marginPixels = 44;
        const double seconds = interval.length() > 0 ? toSeconds(interval.length()) : 1;
        pixelsPerSecond = std::max(area.width() - 2 * marginPixels, 1.0) / seconds;
        startSeconds = toSeconds(interval.middle()) - area.width() / 2 / pixelsPerSecond;
    }
};

} // namespace ember::ui
