#pragma once

#include "sim/pose_override.h"

namespace ember::sim {

/// What a host, such as a game, tells a playing instance.
struct InstanceInputs {
    /// Places every 3D object that has no parent. Particles in world space stay where they are.
    PoseDelta root{};

    /// While false, emitters make no new particles, except in response to events.
    bool emitting = true;
};

/// The inputs over one advance of an instance, as its document carries them.
struct AppliedInputs {
    /// From the root transform of the previous advance to that of this one.
    SimulatedPose root;
    bool emitting = true;
};

} // namespace ember::sim
