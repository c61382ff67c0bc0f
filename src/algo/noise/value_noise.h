#pragma once

#include "algo/dynamics/lanes.h"

#include <vector>

namespace ember::noise {

/// Four independent, smooth noises within ±1. They are much quicker than Perlin noise, for use in
/// every cell of a grid, and repeat after `period` along each axis.
class ValueNoise {
public:
    static constexpr int period = 16;

    static const ValueNoise& instance();

    /// The point must be within ±10⁹.
    dynamics::Float4 at(const glm::vec3& point) const {
        using dynamics::Float4;
        using Int4 [[gnu::vector_size(16)]] = int;
        const Float4 position{point.x, point.y, point.z, 0};
        Int4 cell = __builtin_convertvector(position, Int4);
        cell += position < __builtin_convertvector(cell, Float4); // True is −1.
        const Float4 fraction = position - __builtin_convertvector(cell, Float4);
        const Float4 weights = fraction * fraction * (3 - 2 * fraction);
        cell &= period - 1;

        const glm::vec4* corner = &lattice_[(cell[2] * side + cell[1]) * side + cell[0]];
        const auto mix = [&](Float4 a, Float4 b, int axis) { return a + (b - a) * weights[axis]; };
        const auto along = [&](int offset) {
            return mix(dynamics::loadFloat4(corner[offset]),
                       dynamics::loadFloat4(corner[offset + 1]), 0);
        };
        return mix(mix(along(0), along(side), 1),
                   mix(along(side * side), along(side * (side + 1)), 1), 2);
    }

    /// Two octaves, turned so that the lattice does not show. They slide past each other as `phase`
    /// changes, so the pattern evolves about once for each unit of it.
    dynamics::Float4 evolvingAt(const glm::vec3& point, float phase) const {
        return 0.75F * at(turned(point) + glm::vec3(phase, 0, 0)) +
               0.55F * at(turned(turned(point)) * 1.9F - glm::vec3(0, phase, phase) + 0.37F);
    }

private:
    static constexpr int side = period + 1;

    ValueNoise();

    static glm::vec3 turned(const glm::vec3& p) {
        return {0.8F * p.y + 0.6F * p.z, -0.8F * p.x + 0.36F * p.y - 0.48F * p.z,
                -0.6F * p.x - 0.48F * p.y + 0.64F * p.z};
    }

    std::vector<glm::vec4> lattice_; ///< The last point on each axis repeats the first.
};

} // namespace ember::noise
