#include "algo/volume.h"

#include "core/parallel.h"

#include <algorithm>

namespace ember {
namespace {

/// In cells: a smaller puff is spread this wide and thinned to match, so that it does not flicker.
constexpr float leastPuffRadius = 1.5F;

std::size_t cellIndex(const glm::ivec3& size, const glm::ivec3& cell) {
    return (static_cast<std::size_t>(cell.z) * size.y + cell.y) * size.x + cell.x;
}

/// From a cell to the edge, in cells times extinction. The steps lengthen, as far smoke matters
/// less.
float depthAlong(const Volume& volume, glm::vec3 place, const glm::vec3& way, float furthest) {
    constexpr float lengthening = 1.25F;
    const glm::vec3 last = glm::vec3(volume.size) - 1.001F;
    float depth = 0;
    float stride = 1;
    while (furthest > 0) {
        const glm::vec3 middle = place + way * (stride / 2);
        if (glm::clamp(middle, glm::vec3(0), last) != middle)
            break;
        const glm::vec3 share = glm::fract(middle);
        const glm::vec4* corner = &volume.matter[cellIndex(volume.size, middle)];
        const auto along = [&](int y, int z) {
            const glm::vec4* row = corner + cellIndex(volume.size, {0, y, z});
            return glm::mix(row[0].a, row[1].a, share.x);
        };
        depth += stride * glm::mix(glm::mix(along(0, 0), along(1, 0), share.y),
                                   glm::mix(along(0, 1), along(1, 1), share.y), share.z);
        place += way * stride;
        furthest -= stride;
        stride *= lengthening;
    }
    return depth;
}

} // namespace

std::vector<glm::vec4> Volume::litBy(std::span<const VolumeLamp> lamps) const {
    const double cell = (bounds.high.x - bounds.low.x) / size.x;
    const auto shading = static_cast<float>(cell * selfShadow);
    std::vector<glm::vec4> lit(matter.size());
    forEachChunk(matter.size(), 4096, [&](Chunk chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            const glm::ivec3 at(i % size.x, i / size.x % size.y, i / size.x / size.y);
            glm::vec3 light(0);
            for (const VolumeLamp& lamp : matter[i].a > 0 ? lamps : std::span<const VolumeLamp>()) {
                const glm::vec3 offset =
                    glm::dvec3(lamp.place) -
                    (bounds.low + (glm::dvec3(at) + 0.5) * cell) * lamp.place.w;
                const float far = glm::length(offset);
                if (far == 0 || lamp.color == glm::vec3(0)) {
                    light += lamp.color;
                    continue;
                }
                const float depth =
                    depthAlong(*this, at, offset / far,
                               lamp.place.w > 0 ? far / static_cast<float>(cell) : 1e6F);
                light += lamp.color * (std::exp(-shading * depth) / std::max(far * far, 0.04F));
            }
            lit[i] = {glm::vec3(matter[i]) * light + glow[i], matter[i].a};
        }
    });
    return lit;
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
    volume.matter.resize(cellIndex(volume.size, {0, 0, volume.size.z}), glm::vec4(0));
    volume.glow.resize(volume.matter.size(), glm::vec3(0));
    volume.selfShadow = selfShadow;

    // Each slab of cells takes the puffs in order, so the sums do not depend on the threads.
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
            const float brightest = std::max({amount.r, amount.g, amount.b, amount.a, 1e-20F});
            const glm::vec4 matter(glm::vec3(amount) * (amount.a / brightest), amount.a);
            const glm::ivec3 low =
                glm::max(glm::ivec3(glm::ceil(middle - radius)), glm::ivec3(0, 0, slab.begin));
            const glm::ivec3 high =
                glm::min(glm::ivec3(glm::floor(middle + radius)),
                         glm::ivec3(volume.size.x, volume.size.y, slab.end) - 1);
            for (glm::ivec3 at = low; at.z <= high.z; ++at.z) {
                for (at.y = low.y; at.y <= high.y; ++at.y) {
                    for (at.x = low.x; at.x <= high.x; ++at.x) {
                        const glm::vec3 offset = (glm::vec3(at) - middle) / radius;
                        const float inside = std::max(0.0F, 1 - glm::dot(offset, offset));
                        volume.matter[cellIndex(volume.size, at)] += matter * (inside * inside);
                        volume.glow[cellIndex(volume.size, at)] +=
                            glm::vec3(amount - matter) * (inside * inside);
                    }
                }
            }
        }
    });
    return volume;
}

} // namespace ember
