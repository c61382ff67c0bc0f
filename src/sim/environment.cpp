#include "sim/environment.h"

#include "core/hash.h"

namespace ember::sim {

std::uint64_t Environment::hash() const {
    Hasher hasher;
    hasher.value(sky)
        .value(clouds)
        .value(strength)
        .value(rotation)
        .value(sunStrength)
        .value(sunSize);
    hasher.value(backgroundOpacity).value(backgroundBlur);
    if (image)
        hasher.values(image->levels.back().pixels);
    return hasher.result();
}

std::optional<Environment> environmentOf(const model::SceneSettings& scene,
                                         const model::Assets& assets) {
    using Background = model::EnvironmentSettings::Background;
    const model::EnvironmentSettings& settings = scene.environment;
    Environment environment;
    if (settings.source == model::EnvironmentSettings::skyName) {
        environment.sky = {static_cast<float>(settings.sunElevation),
                           static_cast<float>(settings.haze),
                           image::toLinear(settings.groundColor)};
        environment.clouds = static_cast<float>(settings.clouds);
        environment.rotation =
            static_cast<float>(glm::radians(glm::mod(-settings.sunAzimuth, 360.0)));
    } else {
        const auto asset = assets.find({model::MediaType::Environment, settings.source});
        if (asset == assets.end() || !asset->second.environment)
            return std::nullopt;
        environment.image = asset->second.environment;
        environment.backgroundBlur = static_cast<float>(settings.backgroundBlur);

        // The middle of the image faces +X, as in Blender and three.js.
        environment.rotation =
            static_cast<float>(glm::radians(glm::mod(settings.rotation - 90, 360.0)));
    }
    environment.strength = static_cast<float>(settings.strength);
    environment.sunStrength = static_cast<float>(settings.sunStrength);
    environment.sunSize = static_cast<float>(settings.sunSize);
    if (settings.background != Background::Never)
        environment.backgroundOpacity =
            settings.background == Background::Always ? 1 : static_cast<float>(scene.background.a);
    return environment;
}

Fog fogOf(const model::EnvironmentSettings& settings) {
    return {static_cast<float>(settings.fogDensity), static_cast<float>(settings.fogStart),
            static_cast<float>(settings.fogBase), static_cast<float>(settings.fogHeight),
            image::toLinear(settings.fogColor)};
}

} // namespace ember::sim
