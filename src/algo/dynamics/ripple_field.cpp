#include "algo/dynamics/ripple_field.h"

#include "core/portable_math.h"

#include <algorithm>

namespace ember::dynamics {

RippleField::RippleField(glm::ivec2 resolution, double spacing)
    : resolution_(resolution), spacing_(spacing),
      heights_(static_cast<std::size_t>(resolution.x) * resolution.y),
      velocities_(heights_.size()) {}

void RippleField::addImpulse(const glm::dvec2& position, double radius, double speed) {
    const glm::dvec2 centre = position / spacing_ + glm::dvec2(resolution_ - 1) / 2.0;
    const double outerRadius = 2 * std::max(radius / spacing_, 1.5);
    const glm::ivec2 low =
        glm::clamp(glm::ceil(centre - outerRadius), glm::dvec2(0), glm::dvec2(resolution_));
    const glm::ivec2 high =
        glm::clamp(glm::floor(centre + outerRadius), glm::dvec2(-1), glm::dvec2(resolution_ - 1));
    for (int z = low.y; z <= high.y; ++z) {
        for (int x = low.x; x <= high.x; ++x) {
            const glm::dvec2 offset = (glm::dvec2(x, z) - centre) / outerRadius;
            const double squared = std::min(glm::dot(offset, offset), 1.0);
            velocities_[z * resolution_.x + x] -=
                static_cast<float>(speed * (1 - squared) * (1 - squared) * (1 - 4 * squared));
        }
    }
}

/// With ∂v/∂t = k (mean − h), waves travel at spacing × √k / 2.
void RippleField::advance(double seconds, double speed, double damping) {
    constexpr double maxCellsPerSubstep = 0.6;
    const double cells = std::min(speed * seconds / spacing_, maxSubsteps * maxCellsPerSubstep);
    const int substeps = std::max(1, static_cast<int>(std::ceil(cells / maxCellsPerSubstep)));
    const auto substep = static_cast<float>(seconds / substeps);
    const auto stiffness = static_cast<float>(4 * cells * cells / (seconds * substeps));
    const auto decay = static_cast<float>(portable::exp(-damping * substep));
    const std::ptrdiff_t width = resolution_.x;
    for (int done = 0; done < substeps; ++done) {
        for (std::ptrdiff_t z = 0; z < resolution_.y; ++z) {
            const float* row = &heights_[z * width];
            const float* behind = z > 0 ? row - width : row;
            const float* ahead = z + 1 < resolution_.y ? row + width : row;
            float* velocities = &velocities_[z * width];
            for (std::ptrdiff_t x = 0; x < width; ++x) {
                const float mean = (row[std::max<std::ptrdiff_t>(x - 1, 0)] +
                                    row[std::min(x + 1, width - 1)] + behind[x] + ahead[x]) /
                                   4;
                velocities[x] = (velocities[x] + stiffness * (mean - row[x])) * decay;
            }
        }

        // Heights relax to rest. Tiny values are flushed to zero before they become slow denormals.
        for (std::size_t i = 0; i < heights_.size(); ++i) {
            const float height = heights_[i] * (1 - 0.05F * substep) + velocities_[i] * substep;
            heights_[i] = std::abs(height) > 1e-12F ? height : 0;
            velocities_[i] = std::abs(velocities_[i]) > 1e-12F ? velocities_[i] : 0;
        }
    }
}

} // namespace ember::dynamics
