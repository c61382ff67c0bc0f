#pragma once

#include "sim/frame.h"

namespace ember::sim {

/// Places, scales and recolours the objects of a frame that was simulated in a space of its own.
struct FrameTransform {
    Pose space; ///< From the simulation space to the world.
    double speed = 1;
    glm::vec4 tint{1}; ///< Premultiplied linear light.
    float hue = 0;

    /// If not 0, it gives the particles ids that those of other playbacks do not have.
    std::uint64_t idSalt = 0;

    void apply(std::span<FrameObject> objects) const;
};

} // namespace ember::sim
