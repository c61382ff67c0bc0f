#pragma once

#include "core/portable_math.h"

#include <glm/glm.hpp>

#include <algorithm>
#include <span>

namespace ember::procedural {

constexpr int spriteSize = 128;

/// A grey level and an opacity, from 0 to 1.
struct SpriteTexel {
    double opacity;
    double grey = 1;
    glm::dvec3 color{1}; ///< Multiplies the grey, in a flow map or a normal map.
};

/// Points run from (−1, −1) at the bottom left to (1, 1).
/// `age` runs from 0 at a flipbook's first frame to 1 at its last.
using SpritePainter = SpriteTexel (*)(glm::dvec2 point, double age);

inline double squared(double x) {
    return x * x;
}

/// 1 at the middle, falling smoothly to 0 at a distance of 1.
inline double smoothFalloff(double distance) {
    const double falloff = std::max(0.0, 1 - distance * distance);
    return falloff * falloff * falloff;
}

/// The antialiased coverage of a hard-edged shape, at a point `depth` inside its edge.
inline double edgeCoverage(double depth) {
    return std::clamp(depth / (1.5 * 2 / spriteSize), 0.0, 1.0);
}

/// Rotates and mirrors a point into the wedge beside +Y of a symmetric shape with `arms` arms.
inline glm::dvec2 foldIntoWedge(glm::dvec2 point, int arms) {
    const double turns = portable::atan2(point.x, point.y) / (2 * portable::pi) * arms;
    const portable::SinCos angle =
        portable::sinCosTurns(std::abs(turns - std::floor(turns + 0.5)) / arms);
    return glm::dvec2(angle.sin, angle.cos) * glm::length(point);
}

struct SpriteDefinition {
    const char* name;
    const char* keywords;
    SpritePainter painter;
    int framesPerSide = 1;
    int size = spriteSize; ///< Of one frame.
};

/// Textures that repeat without a seam, and ramps: for scrolling, erosion and distortion.
std::span<const SpriteDefinition> tileableTextures();

/// Opaque greys that repeat, for a surface's colour to tint, and their normal maps.
std::span<const SpriteDefinition> surfaceTextures();

/// Slashes, flares, runes and other single shapes.
std::span<const SpriteDefinition> shapeTextures();

} // namespace ember::procedural
