#include "algo/volumes/particle_volume.h"

#include "core/parallel.h"

#include <algorithm>

namespace ember::volumes {
namespace {

/// In cells. A smaller particle is widened to this radius and thinned to match, to avoid flicker.
constexpr float minSplatRadius = 1.5F;

/// A sphere that fades at its edge, in a volume's cells.
struct Splat {
    glm::vec3 centre;
    float radius;
    glm::ivec3 low; ///< The first and the last cell to add to.
    glm::ivec3 high;

    template <class Value>
    void add(const Value& amount, const Volume& volume, Buffer<Value>& cells) const {
        const float inverseRadiusSquared = 1 / (radius * radius);
        for (int z = low.z; z <= high.z; ++z) {
            for (int y = low.y; y <= high.y; ++y) {
                const glm::vec3 offset = glm::vec3(0, y, z) - centre;
                const float left =
                    1 - (offset.y * offset.y + offset.z * offset.z) * inverseRadiusSquared;
                Value* row = &cells[volume.indexOf({0, y, z})];
                for (int x = low.x; left > 0 && x <= high.x; ++x) {
                    const float across = offset.x + static_cast<float>(x);
                    const float inside =
                        std::max(0.0F, left - across * across * inverseRadiusSquared);
                    row[x] += amount * (inside * inside);
                }
            }
        }
    }
};

/// Calls `use(particle, splat, weight)`, where the weight gives an optical depth of 1. Each slab
/// takes the particles in order, so sums do not depend on the thread count.
template <class Use>
void forEachSplat(const Volume& volume, const VolumeParticles& particles, Use use) {
    const glm::dmat4 toCells = glm::inverse(volume.cellsToWorld());
    const double cell = glm::length(volume.cellsToWorld()[0]);
    forEachChunk(volume.size.z, 8, [&](Chunk slab) {
        for (std::size_t i = 0; i < particles.positions.size(); ++i) {
            const glm::vec3 centre =
                geometry::transformPoint(toCells, particles.positions[i]) - 0.5;
            const auto trueRadius = static_cast<float>(particles.sizes[i] / 2 / cell);
            const float radius = std::max(trueRadius, minSplatRadius);
            if (!std::isfinite(glm::length(centre) + radius))
                continue;
            const Splat splat{
                centre, radius,
                glm::max(glm::ivec3(glm::ceil(centre - radius)), glm::ivec3(0, 0, slab.begin)),
                glm::min(glm::ivec3(glm::floor(centre + radius)),
                         glm::ivec3(volume.size.x, volume.size.y, slab.end) - 1)};

            // Along a diameter, (1 − r²)² adds up to 16/15 of the radius.
            use(i, splat, 15.0 / 16 * trueRadius * trueRadius / (radius * radius * radius * cell));
        }
    });
}

float largestOf(const glm::vec4& color) {
    return std::max({color.r, color.g, color.b, color.a, 1e-20F});
}

} // namespace

Volume voxelizeParticles(const VolumeParticles& particles, double density, int maxResolution,
                         double selfShadow) {
    geometry::Bounds bounds;
    for (std::size_t i = 0; i < particles.positions.size(); ++i)
        bounds.add(particles.positions[i], particles.sizes[i] / 2);
    const glm::dvec3 sides = bounds.max - bounds.min;
    const double cell = std::max({sides.x, sides.y, sides.z}) / (maxResolution - 4);
    if (!(cell > 1e-6 && cell < 1e9))
        return {};

    Volume volume{{}, glm::min(glm::ivec3(glm::ceil(sides / cell)) + 4, maxResolution)};
    volume.bounds = {bounds.centre() - glm::dvec3(volume.size) * (cell / 2),
                     bounds.centre() + glm::dvec3(volume.size) * (cell / 2)};
    volume.shading.selfShadow = static_cast<float>(selfShadow);
    volume.emission.assign(volume.cellCount(), glm::vec3(0));
    Buffer<glm::vec4> smoke(volume.cellCount(), glm::vec4(0));
    forEachSplat(volume, particles, [&](std::size_t i, const Splat& splat, double weight) {
        const glm::vec4 amount = particles.colors[i] * static_cast<float>(density * weight);
        const glm::vec4 scattered(glm::vec3(amount) * (amount.a / largestOf(amount)), amount.a);
        splat.add(scattered, volume, smoke);
        if (amount != scattered)
            splat.add(glm::vec3(amount - scattered), volume, volume.emission);
    });

    volume.scattering.assign(smoke.begin(), smoke.end());
    volume.extinction.resize(smoke.size());
    std::ranges::transform(smoke, volume.extinction.begin(),
                           [](const glm::vec4& each) { return each.a; });
    return volume;
}

Buffer<glm::vec3> meanVelocities(const Volume& volume, const VolumeParticles& particles,
                                 std::span<const glm::vec3> velocities) {
    Buffer<glm::vec4> sums(volume.cellCount(), glm::vec4(0));
    forEachSplat(volume, particles, [&](std::size_t i, const Splat& splat, double weight) {
        splat.add(glm::vec4(velocities[i], 1) *
                      (largestOf(particles.colors[i]) * static_cast<float>(weight)),
                  volume, sums);
    });

    const glm::mat3 toVolume = glm::inverse(glm::dmat3(volume.toWorld));
    Buffer<glm::vec3> means(sums.size());
    std::ranges::transform(sums, means.begin(), [&](const glm::vec4& sum) {
        return sum.w > 0 ? toVolume * glm::vec3(sum) / sum.w : glm::vec3(0);
    });
    return means;
}

} // namespace ember::volumes
