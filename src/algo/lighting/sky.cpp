#include "algo/lighting/sky.h"

#include "core/memoize.h"

#include <cmath>

namespace ember::lighting {
namespace {

/// The sky's linear colours when the sun is at one elevation. They are chosen by eye, in a range
/// that needs no exposure control: a pale grey surface in full sun is about 1.
struct SkyPalette {
    float elevation;
    glm::vec3 zenith;
    glm::vec3 horizon;
    glm::vec3 glow; ///< Added round the sun.
    glm::vec3 sunlight;
};

constexpr std::array<SkyPalette, 7> skyPalettes{{
    {-14, {0.004, 0.008, 0.024}, {0.018, 0.028, 0.055}, {0, 0, 0}, {0, 0, 0}},
    {-6, {0.012, 0.024, 0.075}, {0.07, 0.075, 0.14}, {0.22, 0.07, 0.03}, {0, 0, 0}},
    {-1, {0.04, 0.075, 0.2}, {0.28, 0.22, 0.28}, {0.95, 0.27, 0.04}, {0, 0, 0}},
    {3, {0.06, 0.125, 0.31}, {0.48, 0.38, 0.37}, {1.2, 0.46, 0.08}, {1.25, 0.5, 0.16}},
    {11, {0.075, 0.19, 0.46}, {0.6, 0.58, 0.58}, {0.8, 0.48, 0.16}, {1.55, 1.05, 0.6}},
    {28, {0.08, 0.23, 0.54}, {0.58, 0.69, 0.82}, {0.36, 0.3, 0.18}, {1.45, 1.25, 0.92}},
    {90, {0.08, 0.24, 0.57}, {0.58, 0.71, 0.86}, {0.25, 0.23, 0.18}, {1.3, 1.17, 0.9}},
}};

SkyPalette paletteOf(const Sky& sky) {
    const auto* high =
        &*std::find_if(skyPalettes.begin() + 1, skyPalettes.end() - 1,
                       [&](const SkyPalette& each) { return each.elevation >= sky.sunElevation; });
    const SkyPalette& low = *(high - 1);
    const float fraction = glm::clamp(
        (sky.sunElevation - low.elevation) / (high->elevation - low.elevation), 0.0F, 1.0F);
    const auto blend = [&](glm::vec3 SkyPalette::*color) {
        return glm::mix(low.*color, high->*color, fraction);
    };

    // Haze scatters sunlight into the sky, until it is overcast.
    const float overcast = sky.haze * sky.haze * sky.haze;
    const glm::vec3 grey(glm::dot(blend(&SkyPalette::horizon), glm::vec3(0.35F)));
    return {sky.sunElevation, glm::mix(blend(&SkyPalette::zenith), grey, 0.85F * overcast),
            glm::mix(blend(&SkyPalette::horizon), grey, 0.7F * overcast),
            blend(&SkyPalette::glow) * (1 - 0.7F * overcast),
            blend(&SkyPalette::sunlight) * (1 - 0.85F * overcast)};
}

glm::vec3 skyDirectionAt(float elevation) {
    return {0, std::sin(glm::radians(elevation)), -std::cos(glm::radians(elevation))};
}

Sun skySun(const Sky& sky) {
    constexpr float moonElevation = 38;
    constexpr glm::vec3 moonlight(0.075F, 0.105F, 0.18F);
    if (sky.sunElevation > -2)
        return {skyDirectionAt(sky.sunElevation), paletteOf(sky).sunlight};
    return {skyDirectionAt(moonElevation),
            moonlight * glm::smoothstep(2.0F, 12.0F, -sky.sunElevation)};
}

image::LinearImage skyRadiance(const Sky& sky) {
    constexpr glm::ivec2 size(EnvironmentMap::levelWidth, EnvironmentMap::levelWidth / 2);
    const SkyPalette palette = paletteOf(sky);
    const Sun sun = skySun(sky);
    const glm::vec3 toSun = skyDirectionAt(sky.sunElevation);
    const glm::vec3 ground = sky.groundColor * (sun.color * std::max(sun.direction.y, 0.0F) +
                                                glm::mix(palette.zenith, palette.horizon, 0.3F));

    std::array<float, size.x> towardsSun{};
    for (int x = 0; x < size.x; ++x)
        towardsSun.at(x) =
            -equirectangularDirection((glm::vec2(x, size.y / 2.0 - 0.5) + 0.5F) / glm::vec2(size))
                 .z;

    image::LinearImage radiance{size};
    radiance.pixels.reserve(static_cast<std::size_t>(size.x) * size.y);
    for (int y = 0; y < size.y; ++y) {
        const glm::vec3 ahead =
            equirectangularDirection({0.5F, (static_cast<float>(y) + 0.5F) / size.y});
        const float lowness =
            std::exp(-std::max(ahead.y, 0.0F) * glm::mix(12.0F, 2.5F, std::sqrt(sky.haze)));
        const float groundShare = 1 - std::exp(std::min(ahead.y, 0.0F) * 9);
        const glm::vec3 gradient = glm::mix(palette.zenith, palette.horizon, lowness);
        for (const float along : towardsSun) {
            const float nearness =
                0.5F + 0.5F * (along * ahead.z * toSun.z + std::max(ahead.y, 0.0F) * toSun.y);
            const float wide = nearness * nearness * nearness * nearness;
            const float halo = 0.012F / (1.012F - nearness);
            radiance.pixels.emplace_back(
                glm::mix(gradient + palette.glow * (0.7F * wide * lowness + 0.8F * halo), ground,
                         groundShare),
                1);
        }
    }
    return radiance;
}

} // namespace

EnvironmentMapPtr environmentOf(const Sky& sky) {
    constexpr std::size_t cachedSkies = 8;
    return memoize<EnvironmentMap, cachedSkies>(sky, [&] {
        EnvironmentMap map(skyRadiance(sky), false);
        map.sun = skySun(sky);
        return map;
    });
}

} // namespace ember::lighting
