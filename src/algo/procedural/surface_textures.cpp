#include "algo/procedural/sprite_painting.h"
#include "algo/procedural/tileable_noise.h"
#include "core/hash.h"

#include <vector>

namespace ember::procedural {
namespace {

/// A point of a surface. The height is in texture widths.
struct Relief {
    double grey;
    double height = 0;
};

/// A point of a pattern of blocks, whose rows are each shifted further than the last.
struct Block {
    double inside; ///< From 0 in a joint to 1 on a block's face.
    double random;
};

Block blockAt(glm::dvec2 uv, glm::dvec2 count, double shift, double joint) {
    const double row = std::floor(uv.y * count.y);
    const glm::dvec2 at = uv * count + glm::dvec2(row * shift, 0);
    const glm::dvec2 toEdge = (0.5 - glm::abs(glm::fract(at) - 0.5)) / count;
    const glm::u64vec2 index = glm::mod(glm::floor(at), count);
    return {glm::smoothstep(0.25 * joint, joint, std::min(toEdge.x, toEdge.y)),
            hashToUnitInterval(hashCombine(mixBits(index.x + 1), index.y))};
}

Relief checkerAt(glm::dvec2 uv) {
    return {(uv.x < 0.5) == (uv.y < 0.5) ? 1 : 0.72};
}

Relief groundAt(glm::dvec2 uv) {
    return {0.62 + 0.24 * tileableNoise(uv, {3, 3}, 31, 4) +
            0.24 * tileableNoise(uv, {40, 40}, 32, 2)};
}

Relief tilesAt(glm::dvec2 uv) {
    const Block block = blockAt(uv, {4, 4}, 0, 0.007);
    return {glm::mix(0.62, 0.8 + 0.09 * block.random + 0.14 * tileableNoise(uv, {10, 10}, 33, 4),
                     block.inside),
            0.002 * block.inside};
}

Relief bricksAt(glm::dvec2 uv) {
    const Block block = blockAt(uv, {4, 8}, 0.5, 0.011);
    const double rough = tileableNoise(uv, {20, 20}, 34, 3);
    return {glm::mix(0.55, 0.68 + 0.22 * block.random + 0.16 * rough, block.inside),
            0.005 * block.inside + 0.003 * rough};
}

Relief planksAt(glm::dvec2 uv) {
    const Block block = blockAt(uv, {1, 5}, 0.4, 0.007);
    const double grain = tileableNoise(glm::fract(uv + block.random), {3, 60}, 35, 2);
    return {glm::mix(0.42, 0.68 + 0.16 * block.random + 0.2 * grain, block.inside),
            0.003 * block.inside + 0.0008 * grain};
}

using ReliefFunction = Relief (*)(glm::dvec2 uv);

template <ReliefFunction At>
SpriteTexel paintGrey(glm::dvec2 point, double /*age*/) {
    return {1, std::min(At((point + 1.0) / 2.0).grey, 1.0)};
}

template <ReliefFunction At>
SpriteTexel paintNormal(glm::dvec2 point, double /*age*/) {
    constexpr double step = 1.0 / 512;
    const auto height = [&](double x, double y) {
        return At(glm::fract((point + 1.0) / 2.0 + glm::dvec2(x, y))).height;
    };
    const glm::dvec3 normal(height(-step, 0) - height(step, 0), height(0, -step) - height(0, step),
                            2 * step);
    return {1, 1, glm::normalize(normal) / 2.0 + 0.5};
}

} // namespace

std::span<const SpriteDefinition> surfaceTextures() {
    static const std::vector<SpriteDefinition> all{
        {"checker", "surface, chequer, grid", paintGrey<checkerAt>, 1, 256},
        {"ground", "surface, soil, grass, sand", paintGrey<groundAt>, 1, 256},
        {"tiles", "surface, floor, paving", paintGrey<tilesAt>, 1, 256},
        {"tiles-normal", "surface, normal map", paintNormal<tilesAt>, 1, 256},
        {"bricks", "surface, wall, stone", paintGrey<bricksAt>, 1, 256},
        {"bricks-normal", "surface, normal map", paintNormal<bricksAt>, 1, 256},
        {"planks", "surface, wood, floor, crate", paintGrey<planksAt>, 1, 256},
        {"planks-normal", "surface, normal map", paintNormal<planksAt>, 1, 256}};
    return all;
}

} // namespace ember::procedural
