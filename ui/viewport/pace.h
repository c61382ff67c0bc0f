#pragma once

#include "render/shot.h"

namespace ember {

/// Chooses the preview quality for interactive rendering from recent render times.
class Pace {
public:
    /// The time allowed for rendering one frame at `fps`. It is capped so that dragging stays
    /// smooth even at a low frame rate.
    static double budgetAt(double fps);

    Draft draft() const;

    /// Records a frame rendered at `previewQuality`. `load` is its render time over its budget.
    void record(double load);

    /// Records a frame rendered at full quality.
    void recordFull(double load);

private:
    int level_ = 0;
    int quickInARow_ = 0;
    double previous_ = 0;

    // The state of the last attempt to upgrade to a better quality level.
    double triedAt_ = 0;    ///< The load at the lower level.
    bool isTrying_ = false; ///< The first upgraded frame is still to come.
    int wait_ = 0;          ///< Frames until a failed upgrade may be retried.
};

} // namespace ember
