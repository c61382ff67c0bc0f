#include "algo/noise/procedural_texture.h"

#include "algo/image/color.h"
#include "algo/noise/noise.h"
#include "core/hash.h"
#include "core/memoize.h"
#include "core/portable_math.h"

namespace ember::noise {

double ProceduralTexture::valueAt(const glm::dvec3& point) const {
    const glm::dvec3 scaled = point / size;
    const glm::dvec3 grain =
        type == Type::Wood || type == Type::Flame ? glm::dvec3(1, 0.35, 1) : glm::dvec3(1);
    double smooth = 0;
    double rough = 0;
    double strength = 1;
    for (int octave = 0; octave < octaves; ++octave, strength *= persistence) {
        const double noise = perlinNoise((scaled * grain + offset) * std::ldexp(1, octave), octave);
        smooth += strength * noise;
        rough += strength * std::abs(noise);
    }
    switch (type) {
    case Type::Marble:
        return std::sqrt(std::abs(
            portable::sinCosTurns((scaled.x + scaled.y / 2 + 2 * turbulence * rough) / 2).sin));
    case Type::Wood:
        return 1 - glm::smoothstep(0.2, 1.0,
                                   glm::fract(4 * glm::length(glm::dvec2(scaled.x, scaled.z)) +
                                              turbulence * smooth));
    case Type::Cloud:
        return glm::clamp(0.5 + turbulence * smooth, 0.0, 1.0);
    case Type::Flame:
        break;
    }
    return glm::clamp(1.2 - 1.8 * turbulence * rough - scaled.y * 0.4, 0.0, 1.0);
}

std::uint64_t ProceduralTexture::hash() const {
    return Hasher()
        .value(type)
        .value(octaves)
        .value(size)
        .value(persistence)
        .value(turbulence)
        .value(offset)
        .value(darkColor)
        .value(lightColor)
        .result();
}

image::Flipbook bakePatternFlipbook(const image::Flipbook& sprite, ProceduralTexture pattern) {
    constexpr int framesPerSide = 4;
    constexpr int side = 64;
    constexpr double offsetPerFrame = 0.1;
    constexpr std::size_t cachedSheets = 16;
    pattern.offset = glm::dvec3(0);
    const auto paint = [&] {
        const std::vector<glm::vec4> baseTexels = image::resampleToLinear(sprite, 0, side, false);
        image::Image sheet{framesPerSide * side, framesPerSide * side, {}};
        for (int i = 0; i < sheet.width * sheet.height; ++i) {
            const glm::ivec2 at(i % sheet.width, i / sheet.width);
            const int frame = at.y / side * framesPerSide + at.x / side;
            const glm::dvec2 uv = (glm::dvec2(at % side) + 0.5) / double{side} - 0.5;
            pattern.offset =
                glm::dvec3(0, pattern.type == ProceduralTexture::Type::Flame ? -1 : 0, 0.5) *
                (frame * offsetPerFrame);
            const glm::vec4 patternColor =
                glm::mix(pattern.darkColor, pattern.lightColor,
                         static_cast<float>(pattern.valueAt({uv.x, -uv.y, 0.3})));
            const glm::vec4 baseColor = baseTexels[at.y % side * side + at.x % side];
            const glm::vec3 linear =
                glm::vec3(patternColor) * glm::vec3(baseColor) / std::max(baseColor.a, 1e-6F);
            sheet.pixels.emplace_back(glm::round(
                255.0 *
                glm::clamp(glm::dvec4(image::linearToSrgb(linear.r), image::linearToSrgb(linear.g),
                                      image::linearToSrgb(linear.b), patternColor.a * baseColor.a),
                           0.0, 1.0)));
        }
        return sheet;
    };
    return {memoize<image::Image, cachedSheets>(std::pair(sprite, pattern.hash()), paint),
            framesPerSide, framesPerSide, framesPerSide * framesPerSide};
}

} // namespace ember::noise
