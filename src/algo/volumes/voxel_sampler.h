#pragma once

#include "algo/dynamics/lanes.h"

#include <span>

namespace ember::volumes {

/// Interpolates a dense grid of four channels linearly. Beyond its edges it repeats them.
class VoxelSampler {
public:
    VoxelSampler(std::span<const glm::vec4> cells, const glm::ivec3& size)
        : cells_(cells.data()), last_{lastOf(size.x), lastOf(size.y), lastOf(size.z), 0},
          strides_(size.x > 1 ? 1 : 0, size.y > 1 ? size.x : 0, size.z > 1 ? size.x * size.y : 0) {}

    /// Cell i has its centre at i + 0.5.
    dynamics::Float4 at(dynamics::Float4 point) const {
        using dynamics::Float4;
        using Int4 [[gnu::vector_size(16)]] = int;
        point -= 0.5F;
        point = point > 0 ? point : Float4{};
        point = point < last_ ? point : last_;
        const Int4 cell = __builtin_convertvector(point, Int4);
        const Float4 fraction = point - __builtin_convertvector(cell, Float4);

        const glm::vec4* corner =
            cells_ + (cell[0] * strides_.x + cell[1] * strides_.y + cell[2] * strides_.z);
        const auto mix = [&](Float4 a, Float4 b, int axis) { return a + (b - a) * fraction[axis]; };
        const auto along = [&](int offset) {
            return mix(dynamics::loadFloat4(corner[offset]),
                       dynamics::loadFloat4(corner[offset + strides_.x]), 0);
        };
        return mix(mix(along(0), along(strides_.y), 1),
                   mix(along(strides_.z), along(strides_.y + strides_.z), 1), 2);
    }

private:
    static float lastOf(int count) { return static_cast<float>(count - 1) * 0.99999F; }

    const glm::vec4* cells_;
    dynamics::Float4 last_;
    glm::ivec3 strides_;
};

} // namespace ember::volumes
