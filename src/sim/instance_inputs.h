#pragma once

#include "sim/performance.h"

namespace ember {

/// What a host, such as a game, tells a playing instance.
struct InstanceInputs {
    /// Places every 3D object that has no parent. Particles in world space stay where they are.
    Shift root{};

    /// While false, emitters make no new particles, except in response to events.
    bool emitting = true;
};

/// The inputs over one advance of an instance, as its document carries them.
struct AppliedInputs {
    /// From the root transform of the previous advance to that of this one.
    Performance root;
    bool emitting = true;
};

} // namespace ember
