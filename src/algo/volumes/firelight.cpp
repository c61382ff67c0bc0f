#include "algo/volumes/firelight.h"

#include "core/parallel.h"
#include "core/portable_math.h"

#include <algorithm>

namespace ember::volumes {
namespace {

/// Averages the cells in blocks. Each result has the emission, and in alpha the extinction of the
/// glowing gas if `isGlowingOnly`, or else of the smoke.
FireGlow averageEmission(const Volume& volume, int blocksAcross, bool isGlowingOnly) {
    const VolumeShading& shading = volume.shading;
    const int side = std::max({volume.size.x, volume.size.y, volume.size.z}) / blocksAcross + 1;
    FireGlow blocks{side, (volume.size + side - 1) / side};
    blocks.cells.resize(static_cast<std::size_t>(blocks.size.x) * blocks.size.y * blocks.size.z,
                        glm::vec4(0));
    const float share = 1 / static_cast<float>(side * side * std::min(side, volume.size.z));
    const auto firstLit =
        std::ranges::find_if(shading.flames, [](const glm::vec4& flame) { return flame.a > 0; });
    const float minHeat = static_cast<float>(firstLit - shading.flames.begin() - 1) *
                          VolumeShading::maxHeat / (VolumeShading::flameTableSize - 1);

    forEachChunk(volume.size.z, side, [&](Chunk slab) {
        forEachVoxel(volume.size, slab.begin, slab.end, [&](const glm::ivec3& cell, std::size_t i) {
            const float smoke = volume.extinction[i];
            const bool glows = volume.heat[i] > std::max(minHeat, 0.0F);
            if (!glows && (isGlowingOnly || smoke == 0))
                return;
            const glm::vec4 flame = glows ? shading.flameAt(volume.heat[i]) : glm::vec4(0);
            const float density = smoke + shading.flameDensity;
            blocks.cells[(slab.index * blocks.size.y + cell.y / side) * blocks.size.x +
                         cell.x / side] +=
                glm::vec4(glm::vec3(flame) * density, isGlowingOnly ? flame.a * density : smoke) *
                share;
        });
    });
    return blocks;
}

/// Blurs along one axis. `kept` is the fraction that gets across each cell, and the weights add up
/// to 1 where that is `keptInAir`.
void blurAlong(int axis, const std::vector<float>& kept, float keptInAir, FireGlow& glow) {
    const glm::ivec3 strides(1, glow.size.x, glow.size.x * glow.size.y);
    glm::ivec3 lines = glow.size;
    lines[axis] = 1;
    const std::vector<glm::vec4> sources = glow.cells;
    const float weight = (1 - keptInAir) / (1 + keptInAir);
    forEachVoxel(lines, 0, lines.z, [&](const glm::ivec3& start, std::size_t) {
        const int first = start.x + start.y * strides.y + start.z * strides.z;
        glm::vec4 carried(0);
        for (int k = 0; k < glow.size[axis]; ++k) {
            const int i = first + k * strides[axis];
            carried = carried * kept[i] + sources[i];
            glow.cells[i] = carried * weight;
        }
        carried = glm::vec4(0);
        for (int k = glow.size[axis] - 1; k >= 0; --k) {
            const int i = first + k * strides[axis];
            glow.cells[i] += carried * (kept[i] * weight);
            carried = carried * kept[i] + sources[i];
        }
    });
}

} // namespace

FireGlow diffuseFirelight(const Volume& volume) {
    const VolumeShading& shading = volume.shading;
    if (!volume.hasFlames() || shading.fireScattering == 0)
        return {};
    FireGlow glow = averageEmission(volume, 40, false);
    const auto block = static_cast<float>(volume.cellSize().x * glow.blockSize);
    const float keptInAir = std::exp(-block / shading.fireReach);

    // A thick flame sends out no more than its own radiance.
    std::vector<float> kept;
    kept.reserve(glow.cells.size());
    for (glm::vec4& cell : glow.cells) {
        kept.push_back(keptInAir * std::exp(-0.15F * cell.a * block * shading.selfShadow));
        cell *= shading.fireScattering / (1 / shading.fireReach + cell.a + shading.flameDensity);
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (glow.size[axis] > 1)
            blurAlong(axis, kept, keptInAir, glow);
    }
    return glow;
}

std::vector<Firelight> findFirelights(const Volume& volume) {
    if (!volume.hasFlames())
        return {};
    const FireGlow blocks = averageEmission(volume, 24, true);
    const glm::dvec3 cell = volume.cellSize();
    const glm::dvec3 block = cell * glm::dvec3(glm::min(volume.size, blocks.blockSize));

    struct Cluster {
        glm::dvec4 emission{0};
        glm::dvec3 moment{0};
        double weight = 0;
    };
    const auto gather = [&](auto weightAt) {
        Cluster sum;
        forEachVoxel(blocks.size, 0, blocks.size.z, [&](const glm::ivec3& at, std::size_t i) {
            const glm::dvec3 point = volume.bounds.min + (glm::dvec3(at) + 0.5) * block;
            const glm::dvec4 emission = glm::dvec4(blocks.cells[i]) * weightAt(point);
            const double weight = emission.r + emission.g + emission.b;
            sum = {sum.emission + emission, sum.moment + point * weight, sum.weight + weight};
        });
        return sum;
    };
    const Cluster all = gather([](const glm::dvec3&) { return 1.0; });
    if (!(all.weight > 0))
        return {};

    // A thick fire shines from its surface alone, so its light is less than the sum of its parts'.
    const double blockVolume = block.x * block.y * block.z;
    const auto glowing = static_cast<double>(
        std::ranges::count_if(blocks.cells, [](const glm::vec4& each) { return each.a > 0; }));
    const double area = portable::pow(std::max(glowing, 1.0) * blockVolume, 2.0 / 3);
    const double gain = blockVolume / (1 + all.emission.a * blockVolume / area) / portable::pi;

    const glm::dvec3 centre = all.moment / all.weight;
    std::vector<Firelight> lights;
    for (const glm::dvec2 side : {glm::dvec2(-1, -1), {1, -1}, {-1, 1}, {1, 1}}) {
        const Cluster part = gather([&](const glm::dvec3& point) {
            const glm::dvec2 inside =
                glm::clamp(0.5 + side * glm::dvec2(point - centre) / block.x, 0.0, 1.0);
            return inside.x * inside.y;
        });
        lights.push_back(
            {part.weight > 0 ? part.moment / part.weight : centre, part.emission * gain});
    }
    return lights;
}

glm::vec3 blackBodyColor(double kelvin) {
    // Krystek's fit to the Planckian locus, in CIE 1960 coordinates.
    const double t = std::clamp(kelvin, 800.0, 15'000.0);
    const double u = (0.860117757 + 1.54118254e-4 * t + 1.28641212e-7 * t * t) /
                     (1 + 8.42420235e-4 * t + 7.08145163e-7 * t * t);
    const double v = (0.317398726 + 4.22806245e-5 * t + 4.20481691e-8 * t * t) /
                     (1 - 2.89741816e-5 * t + 1.61456053e-7 * t * t);
    const glm::dvec3 xyz(3 * u, 2 * v, 4 - u - 10 * v);
    const glm::dvec3 rgb = glm::max(glm::dvec3(glm::dot(xyz, {3.2406, -1.5372, -0.4986}),
                                               glm::dot(xyz, {-0.9689, 1.8758, 0.0415}),
                                               glm::dot(xyz, {0.0557, -0.2040, 1.0570})),
                                    0.0);
    return rgb / std::max({rgb.r, rgb.g, rgb.b});
}

} // namespace ember::volumes
