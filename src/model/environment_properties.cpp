#include "model/environment_properties.h"

namespace ember::model {
namespace {

bool hasEnvironment(const EnvironmentSettings& settings) {
    return !settings.source.empty();
}

bool hasSky(const EnvironmentSettings& settings) {
    return settings.source == EnvironmentSettings::skyName;
}

bool hasEnvironmentImage(const EnvironmentSettings& settings) {
    return hasEnvironment(settings) && !hasSky(settings);
}

bool hasFog(const EnvironmentSettings& settings) {
    return settings.fogDensity > 0;
}

} // namespace

table::PropertyTable<EnvironmentSettings> environmentTable() {
    using namespace table;
    using Own = EnvironmentSettings;
    PropertyTable<Own> lines{
        mediaFile(MediaType::Environment, "environment", &Own::source, {"", Own::skyName})
            .section("Environment")
            .keywords("sky, HDRI, IBL, image-based lighting, world, dome light, skybox")
            .help("Lights the scene from all round, in place of the default lighting: a procedural "
                  "sky, or an equirectangular image such as an HDR or EXR file."),
        number("environment_strength", &Own::strength)
            .label("Strength")
            .within(0, 1000)
            .keyable()
            .when(hasEnvironment)
            .keywords("intensity, brightness")
            .help("Scales all of the environment's light."),
        number("environment_rotation", &Own::rotation)
            .label("Rotation")
            .unit("°")
            .dragStep(0.5)
            .keyable()
            .when(hasEnvironmentImage)
            .help("Turns the image about the vertical axis."),
        choice("environment_background", &Own::background, {"if_opaque", "always", "never"})
            .label("Show as background")
            .optionLabels({{"if_opaque", "If the background is opaque"}})
            .when(hasEnvironment)
            .keywords("visible, skybox, transparent")
            .help("Whether the environment is drawn behind the scene. By default it replaces an "
                  "opaque background colour, and a transparent background stays transparent."),
        number("environment_blur", &Own::backgroundBlur)
            .label("Background blur")
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .when(hasEnvironmentImage)
            .help("Blurs the image where it is seen as the background."),
        number("sun_elevation", &Own::sunElevation)
            .unit("°")
            .within(-90, 90)
            .dragStep(0.2)
            .keyable()
            .when(hasSky)
            .keywords("time of day, sunset, night, altitude")
            .help("The sun's height above the horizon. Below 0 it is twilight, and below −12 the "
                  "moon lights the scene."),
        number("sun_azimuth", &Own::sunAzimuth)
            .unit("°")
            .dragStep(0.5)
            .keyable()
            .when(hasSky)
            .keywords("direction, compass, heading")
            .help("The sun's direction: 0 is towards −Z, and 90 towards +X."),
        number("sun_strength", &Own::sunStrength)
            .within(0, 100)
            .keyable()
            .when(hasEnvironment)
            .keywords("intensity, contrast")
            .help("Scales the light of the sun alone. In an image, the sun is a small source that "
                  "gives at least a tenth of the light."),
        number("sun_size", &Own::sunSize)
            .unit("°")
            .within(0, 30)
            .dragStep(0.05)
            .keyable()
            .when(hasEnvironment)
            .keywords("soft shadows, penumbra, angle")
            .help("The sun's angular diameter. A larger sun casts softer shadows."),
        number("haze", &Own::haze)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .when(hasSky)
            .keywords("turbidity, overcast")
            .help("From a deep blue sky at 0 to an overcast one at 1."),
        number("clouds", &Own::clouds)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .when(hasSky)
            .keywords("coverage")
            .help("How much of the background the clouds cover. They do not change the light."),
        color("ground_color", &Own::groundColor)
            .label("Ground colour")
            .keyable()
            .when(hasSky)
            .keywords("bounce, albedo")
            .help("The colour below the horizon, which lights objects from underneath."),

        number("fog_density", &Own::fogDensity)
            .section("Fog")
            .label("Density")
            .unit("/m")
            .within(0, 100)
            .dragStep(0.0002)
            .keyable()
            .keywords("mist, atmosphere, aerial perspective")
            .help("The fog's thickness at its base. At 0.01, 37% of the light gets through 100 m. "
                  "0 turns the fog off."),
        color("fog_color", &Own::fogColor)
            .label("Colour")
            .keyable()
            .when(hasFog)
            .help(
                "The colour of the fog. With an environment, it tints the colour of the horizon."),
        number("fog_start", &Own::fogStart)
            .label("Start")
            .unit("m")
            .atLeast(0)
            .dragStep(0.05)
            .keyable()
            .when(hasFog)
            .keywords("near, distance")
            .help("The air is clear up to this distance from the camera."),
        number("fog_base", &Own::fogBase)
            .label("Base")
            .unit("m")
            .keyable()
            .when(hasFog)
            .keywords("level, altitude")
            .help("The height at which the fog has its stated density."),
        number("fog_height", &Own::fogHeight)
            .label("Falloff height")
            .unit("m")
            .within(0.01, 100'000)
            .dragStep(0.05)
            .keyable()
            .when(hasFog)
            .keywords("scale height, ground fog")
            .help("The fog thins to 37% with each rise of this much."),
    };
    for (PropertyBuilder<Own>& line : lines)
        line.appearanceOnly();
    return lines;
}

} // namespace ember::model
