#pragma once

#include <glm/glm.hpp>

#include <vector>

namespace ember::dynamics {

/// A water height field in which each point accelerates towards the mean of its four neighbours.
class RippleField {
public:
    /// The limit on substeps per step. Beyond it, ripples travel more slowly than requested.
    static constexpr int maxSubsteps = 32;

    RippleField() = default;

    /// `spacing` is in metres.
    RippleField(glm::ivec2 resolution, double spacing);

    const std::vector<float>& heights() const { return heights_; }

    /// Pushes the centre of a patch down at `speed`, and its rim up, so that volume is conserved.
    /// `position` is in metres from the centre of the field.
    void addImpulse(const glm::dvec2& position, double radius, double speed);

    /// `damping` is per second.
    void advance(double seconds, double speed, double damping);

private:
    glm::ivec2 resolution_{0};
    double spacing_ = 1;
    std::vector<float> heights_;
    std::vector<float> velocities_;
};

} // namespace ember::dynamics
