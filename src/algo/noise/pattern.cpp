#include "algo/noise/pattern.h"

#include "algo/image/color.h"
#include "algo/noise/noise.h"
#include "core/hash.h"
#include "core/memo.h"
#include "core/portable_math.h"

namespace ember {

double Pattern::shadeAt(const glm::dvec3& point) const {
    const glm::dvec3 place = point / size;
    const glm::dvec3 grain =
        form == Form::Wood || form == Form::Flame ? glm::dvec3(1, 0.35, 1) : glm::dvec3(1);
    double smooth = 0;
    double rough = 0;
    double strength = 1;
    for (int octave = 0; octave < octaves; ++octave, strength *= persistence) {
        const double noise = perlinNoise((place * grain + drift) * std::ldexp(1, octave), octave);
        smooth += strength * noise;
        rough += strength * std::abs(noise);
    }
    switch (form) {
    case Form::Marble:
        return std::sqrt(std::abs(
            portable::sinCosTurns((place.x + place.y / 2 + 2 * turbulence * rough) / 2).sin));
    case Form::Wood:
        return 1 - glm::smoothstep(0.2, 1.0,
                                   glm::fract(4 * glm::length(glm::dvec2(place.x, place.z)) +
                                              turbulence * smooth));
    case Form::Cloud:
        return glm::clamp(0.5 + turbulence * smooth, 0.0, 1.0);
    case Form::Flame:
        break;
    }
    return glm::clamp(1.2 - 1.8 * turbulence * rough - place.y * 0.4, 0.0, 1.0);
}

std::uint64_t Pattern::hash() const {
    return Hasher()
        .value(form)
        .value(octaves)
        .value(size)
        .value(persistence)
        .value(turbulence)
        .value(drift)
        .value(dark)
        .value(pale)
        .result();
}

Flipbook patterned(const Flipbook& sprite, Pattern pattern) {
    constexpr int across = 4;
    constexpr int side = 64;
    constexpr double driftPerFrame = 0.1;
    pattern.drift = glm::dvec3(0);
    const auto paint = [&] {
        const std::vector<glm::vec4> under = resampleToLinear(sprite, 0, side, false);
        Image sheet{across * side, across * side, {}};
        for (int i = 0; i < sheet.width * sheet.height; ++i) {
            const glm::ivec2 at(i % sheet.width, i / sheet.width);
            const int frame = at.y / side * across + at.x / side;
            const glm::dvec2 own = (glm::dvec2(at % side) + 0.5) / double{side} - 0.5;
            pattern.drift = glm::dvec3(0, pattern.form == Pattern::Form::Flame ? -1 : 0, 0.5) *
                            (frame * driftPerFrame);
            const glm::vec4 paints =
                glm::mix(pattern.dark, pattern.pale,
                         static_cast<float>(pattern.shadeAt({own.x, -own.y, 0.3})));
            const glm::vec4 ground = under[at.y % side * side + at.x % side];
            const glm::vec3 light =
                glm::vec3(paints) * glm::vec3(ground) / std::max(ground.a, 1e-6F);
            sheet.pixels.emplace_back(glm::round(
                255.0 * glm::clamp(glm::dvec4(linearToSrgb(light.r), linearToSrgb(light.g),
                                              linearToSrgb(light.b), paints.a * ground.a),
                                   0.0, 1.0)));
        }
        return sheet;
    };
    return {remembered<Image, 16>(
                std::pair(sprite.sheet, combine(pattern.hash(), sprite.columns * 64 + sprite.rows)),
                paint),
            across, across, across * across};
}

} // namespace ember
