#pragma once

#include "sim/pose_override.h"

namespace ember::runtime {

/// Ties an instance's simulation to the world. The effect is simulated at its own size, about the
/// place where it started. So scale is a true scale, and distance from the world's origin costs
/// neither precision nor speed.
class SimulationSpace {
public:
    /// Whether a matrix is finite, and within the range that a scene's own transforms have.
    static bool accepts(const glm::dmat4& transform);

    /// Moves the instance within the space. A change of scale scales the space about the instance.
    void moveTo(const glm::dmat4& transform);

    /// Moves the space's origin to the instance.
    void recentre();

    const sim::PoseDelta& root() const { return root_; }
    glm::dmat4 toWorld() const;

    bool operator==(const SimulationSpace&) const = default;

private:
    sim::PoseDelta root_;
    glm::dvec3 origin_{0}; ///< In the world.
    double scale_ = 1;
};

} // namespace ember::runtime
