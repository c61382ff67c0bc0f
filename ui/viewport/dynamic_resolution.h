#pragma once

#include "render/data/render_view.h"

namespace ember::ui {

/// Chooses the preview quality for interactive rendering from recent render times.
class DynamicResolution {
public:
    /// The time allowed for rendering one frame at `fps`. It is capped so that dragging stays
    /// smooth even at a low frame rate.
    static double frameBudgetSeconds(double fps);

    render::PreviewQuality previewQuality() const;

    /// Records a frame rendered at `previewQuality`. `load` is its render time over its budget.
    void recordFrame(double load);

    /// Records a frame rendered at full quality.
    void recordFullQualityFrame(double load);

private:
    int level_ = 0;
    int fastFrameStreak_ = 0;
    double previousLoad_ = 0;

    // The state of the last attempt to upgrade to a better quality level.
    double loadBeforeUpgrade_ = 0;  ///< The load at the lower level.
    bool isProbingUpgrade_ = false; ///< The first upgraded frame is still to come.
    int cooldownFrames_ = 0;        ///< Frames until a failed upgrade may be retried.
};

} // namespace ember::ui
