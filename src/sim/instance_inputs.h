#pragma once

#include "sim/scene_host.h"

namespace ember::sim {

/// What a host, such as a game, tells a playing instance.
struct InstanceInputs {
    /// `SceneHost` describes both.
    PoseDelta root{};
    bool emitting = true;
};

/// An instance's recent inputs, which its document carries. A step can span several advances, so it
/// needs the inputs of each.
class InputHistory : public SceneHost {
public:
    /// Adds the inputs of the advance from `from` to `to`, and drops those that no step after
    /// `lastStep` can read.
    void record(const InstanceInputs& inputs, Ticks from, Ticks to, Ticks lastStep);

    /// During each advance the root moves evenly to its new transform.
    PoseDelta rootAt(Ticks time) const override;
    bool movesRoot() const override { return true; }
    bool isEmittingAt(Ticks time) const override;

private:
    struct Sample {
        Ticks time; ///< The end of the advance.
        InstanceInputs inputs;
    };

    /// The advance that includes `time`, or else the nearest.
    std::size_t indexAt(Ticks time) const;

    std::vector<Sample> samples_;
};

} // namespace ember::sim
