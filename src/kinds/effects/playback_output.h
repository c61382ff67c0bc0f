#pragma once

#include "sim/frame.h"

namespace ember::effects {

/// Turns a source's frame objects into an instance's.
struct PlaybackOutput {
    sim::Pose space; ///< From the simulation space to the world.
    double speed = 1;
    glm::vec4 tint{1}; ///< Premultiplied linear light.
    float hue = 0;

    /// If not 0, it gives the particles ids that those of other playbacks do not have.
    std::uint64_t idSalt = 0;

    void apply(sim::FrameObject& object) const;
};

/// Adds the same object, as it is in another playback, to `merged`.
void mergePlayback(sim::FrameObject& merged, sim::FrameObject other);

} // namespace ember::effects
