#include "algo/procedural/glyphs.h"
#include "algo/procedural/sprite_painting.h"
#include "algo/procedural/tileable_noise.h"
#include "core/hash.h"

#include <array>
#include <vector>

namespace ember::procedural {
namespace {

/// The angle about the middle, from 0 to 1.
double turnsOf(glm::dvec2 point) {
    return glm::fract(portable::atan2(point.x, point.y) / (2 * portable::pi));
}

struct PuffSample {
    double depth = -1; ///< Inside the outline.
    double height = 0;
    glm::dvec3 normal{0, 0, 1};
};

PuffSample puffAt(glm::dvec2 point) {
    // The centre and the radius of each lobe.
    static const std::array<glm::dvec3, 7> lobes{{{0, 0, 0.6},
                                                  {-0.5, -0.18, 0.42},
                                                  {0.52, -0.12, 0.42},
                                                  {-0.3, 0.42, 0.4},
                                                  {0.28, 0.48, 0.44},
                                                  {-0.14, -0.52, 0.38},
                                                  {0.33, -0.52, 0.3}}};
    PuffSample puff;
    for (const glm::dvec3& lobe : lobes) {
        const glm::dvec2 offset = point - glm::dvec2(lobe);
        const double height = std::sqrt(std::max(0.0, squared(lobe.z) - glm::dot(offset, offset)));
        puff.depth = std::max(puff.depth, lobe.z - glm::length(offset));
        if (height / 0.61 > puff.height)
            puff = {puff.depth, height / 0.61, glm::dvec3(offset, height) / lobe.z};
    }
    return puff;
}

/// For an arc: a sharp outer edge at the top, which thickens towards the head on the right.
SpriteTexel paintSlash(glm::dvec2 point, double /*age*/) {
    const glm::dvec2 uv = glm::dvec2(1 + point.x, 1 - point.y) / 2.0;
    const double grain = tileableNoise(uv, {1, 12}, 31, 3);
    const double reach = (0.1 + 0.9 * uv.x) * (0.55 + 0.6 * grain);
    const double body = squared(std::max(0.0, 1 - uv.y / reach)) * (0.4 + 0.6 * grain);
    const double ends = glm::smoothstep(0.0, 0.5, uv.x) * glm::smoothstep(1.0, 0.95, uv.x);
    return {std::min(1.0, body + smoothFalloff(uv.y / 0.12)) * ends *
            glm::smoothstep(0.0, 0.025, uv.y)};
}

/// Three cuts side by side, running along U.
SpriteTexel paintClaws(glm::dvec2 point, double /*age*/) {
    const double lane = std::round(point.y * 1.6);
    const double thickness =
        0.2 * (1 - squared((point.x + 0.1 * lane) / (0.98 - 0.15 * std::abs(lane))));
    return {thickness > 0 && std::abs(lane) < 2 ? smoothFalloff((point.y - lane / 1.6) / thickness)
                                                : 0};
}

SpriteTexel paintCrescent(glm::dvec2 point, double /*age*/) {
    const double outer = 0.92 - glm::length(point);
    const double inner = glm::distance(point, {0, -0.3}) - 0.92;
    return {edgeCoverage(outer) * glm::smoothstep(0.0, 0.26, inner)};
}

/// A thin spike that points along V.
SpriteTexel paintNeedle(glm::dvec2 point, double /*age*/) {
    const double halfWidth = 0.3 * squared(1 - std::abs(point.y)) + 1e-3;
    return {smoothFalloff(point.x / halfWidth) * edgeCoverage(halfWidth * 2)};
}

/// A hot core with a wide glow, running along V.
SpriteTexel paintBeam(glm::dvec2 point, double /*age*/) {
    return {smoothFalloff(point.x) * (0.22 + 0.78 / (1 + squared(squared(point.x / 0.2))))};
}

/// Lightning along V. It repeats.
SpriteTexel paintBolt(glm::dvec2 point, double /*age*/) {
    const double wander = tileableNoise({0.3, point.y / 2}, {1, 3}, 32, 5) - 0.5;
    return {smoothFalloff(point.x) / (1 + squared((point.x - 0.8 * wander) / 0.05))};
}

/// A long horizontal glint.
SpriteTexel paintFlare(glm::dvec2 point, double /*age*/) {
    const double halfHeight = 0.015 + 0.07 * squared(1 - std::abs(point.x));
    return {squared(1 - std::abs(point.x)) * smoothFalloff(point.y / halfHeight) +
            smoothFalloff(glm::length(point) / 0.6) / (1 + squared(glm::length(point) / 0.07))};
}

/// A four-pointed star with a hard edge.
SpriteTexel paintTwinkle(glm::dvec2 point, double /*age*/) {
    const glm::dvec2 root = glm::sqrt(glm::abs(point));
    return {edgeCoverage((0.98 - root.x - root.y) / 2)};
}

SpriteTexel paintRays(glm::dvec2 point, double /*age*/) {
    const double reach =
        0.35 + 0.62 * std::clamp(tileableNoise({turnsOf(point), 0.3}, {19, 1}, 33, 2) * 1.6 - 0.4,
                                 0.0, 1.0);
    return {squared(std::max(0.0, 1 - glm::length(point) / reach)) * 1.4};
}

/// A spiky, cartoon-like flash.
SpriteTexel paintBurst(glm::dvec2 point, double /*age*/) {
    constexpr double spikes = 11;
    const double spike = turnsOf(point) * spikes;
    const double length =
        0.25 + 0.45 * hashToUnitInterval(mixBits(static_cast<std::uint64_t>(spike) + 5));
    const double reach = 0.27 + length * squared(1 - std::abs(2 * glm::fract(spike) - 1));
    return {edgeCoverage((reach - glm::length(point)) / 2) *
            (1 - 0.5 * glm::length(point) / reach)};
}

SpriteTexel paintShockwave(glm::dvec2 point, double /*age*/) {
    const double inside = 0.94 - glm::length(point);
    const double grain = tileableNoise({turnsOf(point), 0.3}, {17, 1}, 34, 3);
    return {edgeCoverage(inside) * squared(std::max(0.0, 1 - inside / (0.08 + 0.4 * grain)))};
}

SpriteTexel paintSwirl(glm::dvec2 point, double /*age*/) {
    const double radius = glm::length(point);
    const double arm = glm::fract(3 * turnsOf(point) + 1.8 * radius);
    return {squared(arm) * glm::smoothstep(1.0, 0.9, arm) * glm::smoothstep(1.0, 0.6, radius) *
            glm::smoothstep(0.0, 0.3, radius) * 1.3};
}

SpriteTexel paintMagicCircle(glm::dvec2 point, double /*age*/) {
    const double radius = glm::length(point);
    double line =
        std::min({std::abs(radius - 0.96), std::abs(radius - 0.92), std::abs(radius - 0.72),
                  std::abs(radius - 0.36), std::abs(radius - 0.31)});
    if (radius < 0.72)
        line = std::min({line, std::abs(foldIntoWedge(point, 3).y - 0.36),
                         std::abs(foldIntoWedge(-point, 3).y - 0.36)});
    const double along = turnsOf(point) * 24;
    const glm::dvec2 inGlyph(2.6 * (glm::fract(along) - 0.5), (radius - 0.82) / 0.085);
    line = std::min(line, 0.085 * glyphDistance(inGlyph, static_cast<std::uint64_t>(along)));
    return {edgeCoverage(0.018 - line) + 0.15 * smoothFalloff(line / 0.04)};
}

/// Sixteen runes, as the frames of a flipbook.
SpriteTexel paintGlyphs(glm::dvec2 point, double age) {
    const double stroke = glyphDistance(point, std::llround(15 * age));
    return {edgeCoverage(0.08 - stroke) + 0.3 * smoothFalloff(stroke / 0.28)};
}

/// Cracks that spread from the middle.
SpriteTexel paintGroundCrack(glm::dvec2 point, double /*age*/) {
    const double radius = glm::length(point);
    const double jag = tileableNoise(point / 2.0, {6, 6}, 35, 3) - 0.5;
    const CellSample cell =
        tileableCells({turnsOf(point) + 0.03 * jag, std::sqrt(radius) + 0.08 * jag}, {9, 2}, 36);
    const double width = 0.05 * std::max(0.0, 0.95 - radius) / (radius + 0.12) + 1e-6;
    return {(smoothFalloff((cell.second - cell.nearest) / width) + smoothFalloff(radius / 0.22)) *
            glm::smoothstep(0.95, 0.5, radius)};
}

SpriteTexel paintScorch(glm::dvec2 point, double /*age*/) {
    const double grain = tileableNoise({turnsOf(point), 0.2 * glm::length(point)}, {13, 2}, 37, 4);
    return {glm::smoothstep(0.55 + 0.4 * std::min(grain, 1.0), 0.15, glm::length(point))};
}

/// A cartoon cloud of round lobes, shaded in two tones.
SpriteTexel paintPuff(glm::dvec2 point, double /*age*/) {
    const PuffSample puff = puffAt(point);
    return {edgeCoverage(puff.depth),
            0.66 + 0.34 * edgeCoverage(glm::dot(puff.normal, glm::dvec3(-0.35, 0.7, 0.62)) * 0.4 -
                                       0.1)};
}

/// It erodes a puff from the edges of its lobes inwards.
SpriteTexel paintPuffHeight(glm::dvec2 point, double /*age*/) {
    return {puffAt(point).height};
}

SpriteTexel paintPuffNormals(glm::dvec2 point, double /*age*/) {
    return {1, 1, puffAt(point).normal / 2.0 + 0.5};
}

SpriteTexel paintSplat(glm::dvec2 point, double /*age*/) {
    const double reach = 0.5 + 0.45 * (tileableNoise({turnsOf(point), 0.3}, {9, 1}, 38, 1) - 0.5);
    const CellSample drop = tileableCells(point / 2.0, {7, 7}, 39);
    const double dropRadius = 0.3 * drop.random * glm::smoothstep(0.98, 0.7, glm::length(point));
    return {edgeCoverage(std::max(reach - glm::length(point), (dropRadius - drop.nearest) / 3.5))};
}

SpriteTexel paintBubble(glm::dvec2 point, double /*age*/) {
    const double radius = glm::length(point) / 0.96;
    const double rim = 0.06 + 0.7 * portable::pow(std::min(radius, 1.0), 9);
    const double highlight = glm::smoothstep(
        1.0, 0.7, glm::length((point - glm::dvec2(-0.38, 0.48)) / glm::dvec2(0.2, 0.15)));
    const double bounce = 0.5 * smoothFalloff((radius - 0.78) / 0.1) *
                          smoothFalloff(glm::distance(point, {0.45, -0.6}) / 0.6);
    return {edgeCoverage(1 - radius) * (rim + highlight + bounce)};
}

/// A sliver of ice or glass, with two facets.
SpriteTexel paintShard(glm::dvec2 point, double /*age*/) {
    const double halfWidth = std::min((0.97 - point.y) * 0.26, (point.y + 0.97) * 0.6);
    return {edgeCoverage(halfWidth - std::abs(point.x)), point.x < 0 ? 1 : 0.7};
}

SpriteTexel paintPlus(glm::dvec2 point, double /*age*/) {
    const glm::dvec2 arm = foldIntoWedge(point, 4);
    return {edgeCoverage(std::min(0.22 - arm.x, 0.7 - arm.y)) +
            0.3 * smoothFalloff(glm::length(point))};
}

/// It points up.
SpriteTexel paintChevron(glm::dvec2 point, double /*age*/) {
    return {edgeCoverage(std::min(0.2 - std::abs(point.y + 0.8 * std::abs(point.x) - 0.35),
                                  0.85 - std::abs(point.x)))};
}

} // namespace

std::span<const SpriteDefinition> shapeTextures() {
    static const std::vector<SpriteDefinition> all{
        {"slash", "sword, swipe, arc, trail", paintSlash, 1, 256},
        {"claws", "slash, scratch", paintClaws, 1, 256},
        {"crescent", "slash, moon", paintCrescent, 1, 256},
        {"needle", "streak, spike, spark", paintNeedle, 1, 256},
        {"beam", "laser, trail, glow", paintBeam, 1, 256},
        {"bolt", "lightning, electric", paintBolt, 1, 256},
        {"flare", "glint, lens, glow", paintFlare, 1, 256},
        {"twinkle", "star, sparkle, flare", paintTwinkle, 1, 256},
        {"rays", "flare, sun, hit", paintRays, 1, 256},
        {"burst", "hit, impact, toon", paintBurst, 1, 256},
        {"shockwave", "ring, impact", paintShockwave, 1, 256},
        {"swirl", "vortex, spiral, portal", paintSwirl, 1, 256},
        {"magic-circle", "runes, summon", paintMagicCircle, 1, 512},
        {"glyphs", "runes, magic, flipbook", paintGlyphs, 4, 64},
        {"ground-crack", "cracks, decal, impact", paintGroundCrack, 1, 256},
        {"scorch", "decal, burn", paintScorch, 1, 256},
        {"puff", "toon smoke, stylised cloud", paintPuff, 1, 256},
        {"puff-height", "toon smoke, erosion", paintPuffHeight, 1, 256},
        {"puff-normals", "toon smoke, normal map", paintPuffNormals, 1, 256},
        {"splat", "decal, liquid, slime", paintSplat, 1, 256},
        {"bubble", "water, soap", paintBubble, 1, 256},
        {"shard", "ice, glass, crystal", paintShard, 1, 256},
        {"plus", "heal, cross", paintPlus, 1, 256},
        {"chevron", "arrow, buff, level up", paintChevron, 1, 256}};
    return all;
}

} // namespace ember::procedural
