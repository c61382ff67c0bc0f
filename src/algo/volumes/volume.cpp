#include "algo/volumes/volume.h"

#include "core/parallel.h"

#include <algorithm>

namespace ember {
namespace {

/// In cells. A smaller particle is widened to this radius and thinned to match, to avoid flicker.
constexpr float leastPuffRadius = 1.5F;

/// Adds a sphere of scattering and emission that fades at its edge, to cells `low` to `high`.
void addPuff(Volume& volume, const glm::vec3& middle, float radius, const glm::vec4& amount,
             const glm::ivec3& low, const glm::ivec3& high) {
    const float brightest = std::max({amount.r, amount.g, amount.b, amount.a, 1e-20F});
    const glm::vec4 matter(glm::vec3(amount) * (amount.a / brightest), amount.a);
    const glm::vec3 glow = amount - matter;
    const float perSquare = 1 / (radius * radius);
    for (int z = low.z; z <= high.z; ++z) {
        for (int y = low.y; y <= high.y; ++y) {
            const glm::vec3 offset = glm::vec3(0, y, z) - middle;
            const float left = 1 - (offset.y * offset.y + offset.z * offset.z) * perSquare;
            if (left <= 0)
                continue;
            const auto spread = [&](auto* cells, const auto whole) {
                for (int x = low.x; x <= high.x; ++x) {
                    const float across = offset.x + static_cast<float>(x);
                    const float inside = std::max(0.0F, left - across * across * perSquare);
                    cells[x] += whole * (inside * inside);
                }
            };
            spread(&volume.matter[volume.indexOf({0, y, z})], matter);
            if (glow != glm::vec3(0))
                spread(&volume.glow[volume.indexOf({0, y, z})], glow);
        }
    }
}

/// Fills an empty volume from the particles. `cell` is the side length of a cell.
void fillWithPuffs(Volume& volume, double cell, const Puffs& puffs, double density) {
    volume.matter.resize(volume.indexOf({0, 0, volume.size.z}), glm::vec4(0));
    volume.glow.resize(volume.matter.size(), glm::vec3(0));

    // Each slab adds the particles in order, so the sums do not depend on the thread count.
    forEachChunk(volume.size.z, 8, [&](Chunk slab) {
        for (std::size_t i = 0; i < puffs.positions.size(); ++i) {
            const glm::vec3 middle =
                (glm::dvec3(puffs.positions[i]) - volume.bounds.low) / cell - 0.5;
            const auto own = static_cast<float>(puffs.sizes[i] / 2 / cell);
            const float radius = std::max(own, leastPuffRadius);
            if (!std::isfinite(glm::length(middle) + radius))
                continue;

            // Along a diameter, (1 − r²)² adds up to 16/15 of the radius.
            const glm::vec4 amount =
                puffs.colors[i] * static_cast<float>(density * 15 / 16 * own * own /
                                                     (radius * radius * radius * cell));
            const glm::ivec3 low =
                glm::max(glm::ivec3(glm::ceil(middle - radius)), glm::ivec3(0, 0, slab.begin));
            const glm::ivec3 high =
                glm::min(glm::ivec3(glm::floor(middle + radius)),
                         glm::ivec3(volume.size.x, volume.size.y, slab.end) - 1);
            addPuff(volume, middle, radius, amount, low, high);
        }
    });
}

} // namespace

std::vector<float> meanPerCell(const Volume& volume, const Puffs& puffs,
                               std::span<const float> numbers) {
    std::vector<glm::vec4> weighted;
    weighted.reserve(numbers.size());
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const glm::vec4& color = puffs.colors[i];
        weighted.push_back(glm::vec4(numbers[i], 0, 0, 1) *
                           std::max({color.r, color.g, color.b, color.a}));
    }
    Volume sums{volume.bounds, volume.size};
    fillWithPuffs(sums, (volume.bounds.high.x - volume.bounds.low.x) / volume.size.x,
                  {puffs.positions, puffs.sizes, weighted}, 1);

    std::vector<float> means;
    means.reserve(sums.matter.size());
    for (const glm::vec4& sum : sums.matter)
        means.push_back(sum.a > 0 ? sum.r / sum.a : 0);
    return means;
}

Volume volumeOf(const Puffs& puffs, double density, int mostCells, double selfShadow) {
    Bounds bounds;
    for (std::size_t i = 0; i < puffs.positions.size(); ++i)
        bounds.add(puffs.positions[i], puffs.sizes[i] / 2);
    const glm::dvec3 sides = bounds.high - bounds.low;
    const double cell = std::max({sides.x, sides.y, sides.z}) / (mostCells - 4);
    if (!(cell > 1e-6 && cell < 1e9))
        return {};

    Volume volume{{}, glm::min(glm::ivec3(glm::ceil(sides / cell)) + 4, mostCells)};
    volume.bounds = {bounds.centre() - glm::dvec3(volume.size) * (cell / 2),
                     bounds.centre() + glm::dvec3(volume.size) * (cell / 2)};
    volume.selfShadow = selfShadow;

    fillWithPuffs(volume, cell, puffs, density);
    return volume;
}

} // namespace ember
