#include "algo/volumes/volume.h"

#include "core/parallel.h"

#include <algorithm>

namespace ember::volumes {
namespace {

/// In cells. A smaller particle is widened to this radius and thinned to match, to avoid flicker.
constexpr float minSplatRadius = 1.5F;

/// Adds a sphere of scattering and emission that fades at its edge, to cells `low` to `high`.
void splatParticle(Volume& volume, const glm::vec3& centre, float radius, const glm::vec4& amount,
                   const glm::ivec3& low, const glm::ivec3& high) {
    const float brightest = std::max({amount.r, amount.g, amount.b, amount.a, 1e-20F});
    const glm::vec4 scattering(glm::vec3(amount) * (amount.a / brightest), amount.a);
    const glm::vec3 emission = amount - scattering;
    const float inverseRadiusSquared = 1 / (radius * radius);
    for (int z = low.z; z <= high.z; ++z) {
        for (int y = low.y; y <= high.y; ++y) {
            const glm::vec3 offset = glm::vec3(0, y, z) - centre;
            const float left =
                1 - (offset.y * offset.y + offset.z * offset.z) * inverseRadiusSquared;
            if (left <= 0)
                continue;
            const auto spread = [&](auto* cells, const auto whole) {
                for (int x = low.x; x <= high.x; ++x) {
                    const float across = offset.x + static_cast<float>(x);
                    const float inside =
                        std::max(0.0F, left - across * across * inverseRadiusSquared);
                    cells[x] += whole * (inside * inside);
                }
            };
            spread(&volume.scattering[volume.indexOf({0, y, z})], scattering);
            if (emission != glm::vec3(0))
                spread(&volume.emission[volume.indexOf({0, y, z})], emission);
        }
    }
}

/// Fills an empty volume from the particles. `cell` is the side length of a cell.
void splatParticles(Volume& volume, double cell, const VolumeParticles& particles, double density) {
    volume.scattering.resize(volume.indexOf({0, 0, volume.size.z}), glm::vec4(0));
    volume.emission.resize(volume.scattering.size(), glm::vec3(0));

    // Each slab adds the particles in order, so the sums do not depend on the thread count.
    forEachChunk(volume.size.z, 8, [&](Chunk slab) {
        for (std::size_t i = 0; i < particles.positions.size(); ++i) {
            const glm::vec3 centre =
                (glm::dvec3(particles.positions[i]) - volume.bounds.min) / cell - 0.5;
            const auto trueRadius = static_cast<float>(particles.sizes[i] / 2 / cell);
            const float radius = std::max(trueRadius, minSplatRadius);
            if (!std::isfinite(glm::length(centre) + radius))
                continue;

            // Along a diameter, (1 − r²)² adds up to 16/15 of the radius.
            const glm::vec4 amount =
                particles.colors[i] *
                static_cast<float>(density * 15 / 16 * trueRadius * trueRadius /
                                   (radius * radius * radius * cell));
            const glm::ivec3 low =
                glm::max(glm::ivec3(glm::ceil(centre - radius)), glm::ivec3(0, 0, slab.begin));
            const glm::ivec3 high =
                glm::min(glm::ivec3(glm::floor(centre + radius)),
                         glm::ivec3(volume.size.x, volume.size.y, slab.end) - 1);
            splatParticle(volume, centre, radius, amount, low, high);
        }
    });
}

} // namespace

std::vector<float> meanPerCell(const Volume& volume, const VolumeParticles& particles,
                               std::span<const float> values) {
    std::vector<glm::vec4> weighted;
    weighted.reserve(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        const glm::vec4& color = particles.colors[i];
        weighted.push_back(glm::vec4(values[i], 0, 0, 1) *
                           std::max({color.r, color.g, color.b, color.a}));
    }
    Volume sums{volume.bounds, volume.size};
    splatParticles(sums, (volume.bounds.max.x - volume.bounds.min.x) / volume.size.x,
                   {particles.positions, particles.sizes, weighted}, 1);

    std::vector<float> means;
    means.reserve(sums.scattering.size());
    for (const glm::vec4& sum : sums.scattering)
        means.push_back(sum.a > 0 ? sum.r / sum.a : 0);
    return means;
}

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
    volume.selfShadow = selfShadow;

    splatParticles(volume, cell, particles, density);
    return volume;
}

} // namespace ember::volumes
