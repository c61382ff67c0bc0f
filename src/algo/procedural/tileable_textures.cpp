#include "algo/procedural/glyphs.h"
#include "algo/procedural/sprite_painting.h"
#include "algo/procedural/tileable_noise.h"
#include "core/hash.h"

#include <vector>

namespace ember::procedural {
namespace {

glm::dvec2 uvOf(glm::dvec2 point) {
    return glm::dvec2(1 + point.x, 1 - point.y) / 2.0;
}

glm::dvec2 warped(glm::dvec2 uv, double amount, std::uint64_t seed) {
    return uv + amount * glm::dvec2(tileableNoise(uv, {3, 3}, seed, 2),
                                    tileableNoise(uv, {3, 3}, seed + 100, 2));
}

/// The distance inside a hexagon's edge, up to 0.5, and a random number for that hexagon. The
/// grid is squashed by 1% so that it repeats in a square.
glm::dvec2 hexagonAt(glm::dvec2 uv) {
    const glm::dvec2 repeats(7, 4);
    const glm::dvec2 spacing(1, std::sqrt(3.0));
    const glm::dvec2 point = uv * repeats;
    const glm::dvec2 even = glm::round(point);
    const glm::dvec2 odd = glm::floor(point) + 0.5;
    const glm::dvec2 centre =
        glm::length((point - even) * spacing) < glm::length((point - odd) * spacing) ? even : odd;
    const glm::dvec2 offset = glm::abs(point - centre) * spacing;
    const glm::u64vec2 index = 2.0 * glm::mod(centre, repeats);
    return {0.5 - std::max(offset.x, glm::dot(offset, spacing) / 2),
            hashToUnitInterval(hashCombine(mixBits(index.x + 1), index.y))};
}

SpriteTexel paintClouds(glm::dvec2 point, double /*age*/) {
    return {tileableNoise(uvOf(point), {4, 4}, 1, 5)};
}

/// Smooth noise, which erodes into rounded, cartoon-like pieces.
SpriteTexel paintBlobs(glm::dvec2 point, double /*age*/) {
    return {0.5 + 1.35 * (tileableNoise(uvOf(point), {5, 5}, 2, 1) - 0.5)};
}

SpriteTexel paintWisps(glm::dvec2 point, double /*age*/) {
    return {squared(
        glm::smoothstep(0.2, 0.9, tileableNoise(warped(uvOf(point), 0.35, 3), {3, 3}, 4, 4)))};
}

/// Thin bright ridges, like electricity.
SpriteTexel paintVeins(glm::dvec2 point, double /*age*/) {
    const double ridge = std::abs(tileableNoise(warped(uvOf(point), 0.08, 5), {3, 3}, 6, 4) - 0.5);
    return {1 / (1 + squared(ridge / 0.018)) + 0.25 * smoothFalloff(ridge / 0.15)};
}

/// Tongues that are longer than they are wide, for scrolling upwards.
SpriteTexel paintFlames(glm::dvec2 point, double /*age*/) {
    return {glm::smoothstep(0.1, 0.9, tileableNoise(warped(uvOf(point), 0.12, 7), {7, 2}, 8, 3))};
}

/// Long in U.
SpriteTexel paintStreaks(glm::dvec2 point, double /*age*/) {
    return {glm::smoothstep(0.1, 0.9, tileableNoise(uvOf(point), {2, 14}, 9, 3))};
}

/// Long in V.
SpriteTexel paintStreams(glm::dvec2 point, double /*age*/) {
    return {glm::smoothstep(0.1, 0.9, tileableNoise(uvOf(point), {14, 2}, 10, 3))};
}

/// Sparse, sharp lines that are long in V.
SpriteTexel paintSpeedLines(glm::dvec2 point, double /*age*/) {
    return {glm::smoothstep(0.6, 0.9, tileableNoise(uvOf(point), {28, 1}, 11, 2))};
}

SpriteTexel paintCells(glm::dvec2 point, double /*age*/) {
    return {1 - 1.1 * tileableCells(uvOf(point), {5, 5}, 12).nearest};
}

SpriteTexel paintCellEdges(glm::dvec2 point, double /*age*/) {
    const CellSample cell = tileableCells(uvOf(point), {5, 5}, 13);
    return {smoothFalloff((cell.second - cell.nearest) / 0.16)};
}

/// Each cell has one grey, so it erodes as a whole.
SpriteTexel paintShards(glm::dvec2 point, double /*age*/) {
    return {0.02 + 0.96 * tileableCells(uvOf(point), {7, 7}, 14).random};
}

SpriteTexel paintCaustics(glm::dvec2 point, double /*age*/) {
    const CellSample cell = tileableCells(warped(uvOf(point), 0.1, 15), {4, 4}, 16);
    return {1 / (1 + squared((cell.second - cell.nearest) / 0.07)) * (0.35 + cell.nearest)};
}

SpriteTexel paintCracks(glm::dvec2 point, double /*age*/) {
    const CellSample cell =
        tileableCells(uvOf(point) + 0.05 * tileableNoise(uvOf(point), {8, 8}, 17, 3), {4, 4}, 18);
    return {smoothFalloff((cell.second - cell.nearest) /
                          (0.12 * tileableNoise(uvOf(point), {3, 3}, 19, 1) + 0.01))};
}

SpriteTexel paintSpecks(glm::dvec2 point, double /*age*/) {
    const CellSample cell = tileableCells(uvOf(point), {9, 9}, 20);
    return {smoothFalloff(cell.nearest / (0.05 + 0.25 * squared(cell.random)))};
}

SpriteTexel paintHexagons(glm::dvec2 point, double /*age*/) {
    const double inside = hexagonAt(uvOf(point)).x;
    return {smoothFalloff(inside / 0.06) + 0.3 * smoothFalloff(inside / 0.3)};
}

/// Each hexagon has one grey, so it erodes as a whole.
SpriteTexel paintHexagonTiles(glm::dvec2 point, double /*age*/) {
    return {0.02 + 0.96 * hexagonAt(uvOf(point)).y};
}

SpriteTexel paintStripes(glm::dvec2 point, double /*age*/) {
    return {smoothFalloff((glm::fract(4 * uvOf(point).y) - 0.5) / 0.35)};
}

/// A row of glyphs, for wrapping round a ring.
SpriteTexel paintRunes(glm::dvec2 point, double /*age*/) {
    constexpr double glyphs = 4;
    const double along = uvOf(point).x * glyphs;
    const double stroke = glyphDistance({2 * glm::fract(along) - 1, 1.5 * point.y},
                                        static_cast<std::uint64_t>(along));
    return {smoothFalloff(stroke / 0.2) + smoothFalloff((std::abs(point.y) - 0.85) / 0.08)};
}

/// A distortion texture: red shifts U and green shifts V.
SpriteTexel paintFlow(glm::dvec2 point, double /*age*/) {
    return {1,
            1,
            {tileableNoise(uvOf(point), {3, 3}, 21, 2), tileableNoise(uvOf(point), {3, 3}, 22, 2),
             0.5}};
}

/// A normal map.
SpriteTexel paintBumps(glm::dvec2 point, double /*age*/) {
    constexpr double step = 1.0 / 256;
    const auto height = [&](double x, double y) {
        return tileableNoise(uvOf(point + glm::dvec2(x, y)), {4, 4}, 23, 3);
    };
    const glm::dvec3 normal(height(-step, 0) - height(step, 0), height(0, -step) - height(0, step),
                            6 * step);
    return {1, 1, glm::normalize(normal) / 2.0 + 0.5};
}

SpriteTexel paintRampU(glm::dvec2 point, double /*age*/) {
    return {uvOf(point).x};
}

/// It is opaque at the bottom.
SpriteTexel paintRampV(glm::dvec2 point, double /*age*/) {
    return {uvOf(point).y};
}

SpriteTexel paintRampRadial(glm::dvec2 point, double /*age*/) {
    return {1 - glm::length(point)};
}

} // namespace

std::span<const SpriteDefinition> tileableTextures() {
    static const std::vector<SpriteDefinition> all{
        {"clouds", "tileable noise, smoke", paintClouds, 1, 256},
        {"blobs", "tileable noise, toon, dissolve", paintBlobs, 1, 256},
        {"wisps", "tileable noise, smoke, energy", paintWisps, 1, 256},
        {"veins", "tileable noise, electric, plasma", paintVeins, 1, 256},
        {"flames", "tileable noise, fire, aura", paintFlames, 1, 256},
        {"streaks", "tileable noise, lines, wind", paintStreaks, 1, 256},
        {"streams", "tileable noise, streaks, water", paintStreams, 1, 256},
        {"speed-lines", "tileable streaks, rays", paintSpeedLines, 1, 256},
        {"cells", "tileable noise, Voronoi, Worley", paintCells, 1, 256},
        {"cell-edges", "tileable, Voronoi, foam", paintCellEdges, 1, 256},
        {"shards", "tileable cells, shatter, ice", paintShards, 1, 256},
        {"caustics", "tileable noise, water", paintCaustics, 1, 256},
        {"cracks", "tileable, lava, ice", paintCracks, 1, 256},
        {"specks", "tileable dots, stars", paintSpecks, 1, 256},
        {"hexagons", "tileable, shield, grid", paintHexagons, 1, 256},
        {"hexagon-tiles", "tileable, shield, dissolve", paintHexagonTiles, 1, 256},
        {"stripes", "tileable, scan lines", paintStripes, 1, 256},
        {"runes", "tileable, magic, glyphs", paintRunes, 1, 256},
        {"flow", "tileable noise, distortion", paintFlow, 1, 256},
        {"bumps", "tileable noise, normal map", paintBumps, 1, 256},
        {"ramp-u", "gradient, mask, wipe", paintRampU, 1, 256},
        {"ramp-v", "gradient, mask, wipe", paintRampV, 1, 256},
        {"ramp-radial", "gradient, mask", paintRampRadial, 1, 256}};
    return all;
}

} // namespace ember::procedural
