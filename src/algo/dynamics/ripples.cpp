#include "algo/dynamics/ripples.h"

#include "core/portable_math.h"

#include <algorithm>

namespace ember {

Ripples::Ripples(glm::ivec2 points, double spacing)
    : points_(points), spacing_(spacing), heights_(static_cast<std::size_t>(points.x) * points.y),
      rises_(heights_.size()) {}

void Ripples::push(const glm::dvec2& place, double radius, double speed) {
    const glm::dvec2 middle = place / spacing_ + glm::dvec2(points_ - 1) / 2.0;
    const double reach = 2 * std::max(radius / spacing_, 1.5);
    const glm::ivec2 low =
        glm::clamp(glm::ceil(middle - reach), glm::dvec2(0), glm::dvec2(points_));
    const glm::ivec2 high =
        glm::clamp(glm::floor(middle + reach), glm::dvec2(-1), glm::dvec2(points_ - 1));
    for (int z = low.y; z <= high.y; ++z) {
        for (int x = low.x; x <= high.x; ++x) {
            const glm::dvec2 offset = (glm::dvec2(x, z) - middle) / reach;
            const double squared = std::min(glm::dot(offset, offset), 1.0);
            rises_[z * points_.x + x] -=
                static_cast<float>(speed * (1 - squared) * (1 - squared) * (1 - 4 * squared));
        }
    }
}

/// With ∂v/∂t = k (mean − h), waves travel at spacing × √k / 2.
void Ripples::advance(double seconds, double speed, double damping) {
    constexpr double mostCellsASubstep = 0.6;
    const double cells = std::min(speed * seconds / spacing_, mostSubsteps * mostCellsASubstep);
    const int substeps = std::max(1, static_cast<int>(std::ceil(cells / mostCellsASubstep)));
    const auto substep = static_cast<float>(seconds / substeps);
    const auto pull = static_cast<float>(4 * cells * cells / (seconds * substeps));
    const auto kept = static_cast<float>(portable::exp(-damping * substep));
    const std::ptrdiff_t width = points_.x;
    for (int done = 0; done < substeps; ++done) {
        for (std::ptrdiff_t z = 0; z < points_.y; ++z) {
            const float* row = &heights_[z * width];
            const float* behind = z > 0 ? row - width : row;
            const float* ahead = z + 1 < points_.y ? row + width : row;
            float* rises = &rises_[z * width];
            for (std::ptrdiff_t x = 0; x < width; ++x) {
                const float mean = (row[std::max<std::ptrdiff_t>(x - 1, 0)] +
                                    row[std::min(x + 1, width - 1)] + behind[x] + ahead[x]) /
                                   4;
                rises[x] = (rises[x] + pull * (mean - row[x])) * kept;
            }
        }

        // Heights relax to rest. Tiny values are flushed to zero before they become slow denormals.
        for (std::size_t i = 0; i < heights_.size(); ++i) {
            const float height = heights_[i] * (1 - 0.05F * substep) + rises_[i] * substep;
            heights_[i] = std::abs(height) > 1e-12F ? height : 0;
            rises_[i] = std::abs(rises_[i]) > 1e-12F ? rises_[i] : 0;
        }
    }
}

} // namespace ember
