#pragma once

#include "render/shot.h"

namespace ember {

/// Chooses how roughly to draw a moving picture, from how long the last ones took.
class Pace {
public:
    /// What drawing a picture may take at a frame rate. Even at a low rate, it is little enough for
    /// a drag to feel smooth.
    static double budgetAt(double fps);

    Draft draft() const;

    /// About a picture that was drawn as `draft` said, with its time as a share of its budget.
    void record(double load);

    /// About one that was drawn in full.
    void recordFull(double load);

private:
    int level_ = 0;
    int quickInARow_ = 0;
    double previous_ = 0;

    // Of the last try at a finer rung.
    double triedAt_ = 0;    ///< The load just before.
    bool isTrying_ = false; ///< Its first picture is still to come.
    int wait_ = 0;          ///< Pictures until the next, if it failed.
};

} // namespace ember
