#include "tests/render/lit_scenes.h"

#include <numbers>

namespace ember::test {
namespace {

class EnvironmentLight : public LitScenes {
protected:
    /// The number of pixels in the middle row that are neither fully lit nor fully in shadow.
    static int penumbraWidth(const image::LinearImage& image) {
        const auto row = std::span(image.pixels).subspan(image.pixels.size() / 2, image.size.x);
        const auto [darkest, brightest] = std::ranges::minmax(row, {}, &glm::vec4::r);
        const float low = glm::mix(darkest.r, brightest.r, 0.1F);
        const float high = glm::mix(darkest.r, brightest.r, 0.9F);
        EXPECT_LT(darkest.r, 0.2 * brightest.r);
        return static_cast<int>(std::ranges::count_if(
            row, [&](const glm::vec4& pixel) { return pixel.r > low && pixel.r < high; }));
    }

    /// A slab out of view, whose shadow from `sunAt(45)` covers the right half of the card.
    static std::string slabAt(double distance) {
        return fmt::format(
            R"(, {{"id": "slab", "kind": "shape", "extent": [3, 6, 0.01], "position": [{}, 0, {}]}})",
            distance + 1.5, distance);
    }
};

TEST_F(EnvironmentLight, LightsSurfacesAndLitParticlesByTheCosineLaw) {
    const std::string upperHalf = panorama([](int, int y) { return y < 32 ? 1.0F : 0.0F; });
    const image::LinearImage ball = renderLinear(
        R"({"id": "s", "kind": "shape", "shape": "sphere", "radius": 2, "color": [1, 1, 1, 1]})",
        upperHalf);
    for (const int y : {6, 20, 32, 50})
        EXPECT_NEAR(ball.at(32, y).r, 0.5 + (32 - y - 0.5) / 64, 0.015) << y;
    EXPECT_NEAR(
        renderLinear(sprite("e", "[1, 1, 1, 1]", 0, R"("blend": "alpha", "lit": true)"),
                     panorama([](int, int) { return 0.25F; }) + R"(, "environment_strength": 2)")
            .at(32, 32)
            .r,
        0.5, 0.01);
}

TEST_F(EnvironmentLight, ThePanoramasMiddleFacesPlusXAndTurns) {
    // Its first half is towards −Z, where the camera looks.
    const std::string settings = panorama([](int x, int) { return x < 64 ? 1.0F : 0.0F; }) +
                                 R"(, "environment_background": "always")";
    const std::string mirror = card(R"("metallic": 1, "roughness": 0)", 1);
    const image::LinearImage image = renderLinear(mirror, settings);
    EXPECT_NEAR(image.at(8, 32).r, 1, 0.01);
    EXPECT_NEAR(image.at(32, 32).r, 0, 0.01);
    EXPECT_NEAR(renderLinear(mirror, settings + R"(, "environment_rotation": 180)").at(32, 32).r, 1,
                0.01);
}

TEST_F(EnvironmentLight, ASunInAPanoramaKeepsItsEnergyAndCastsShadows) {
    // Four texels at the horizon, 45° from +Z towards +X.
    const std::string settings = panorama(
        [](int x, int y) { return (x == 79 || x == 80) && (y == 31 || y == 32) ? 1000.0F : 0.0F; });
    const double solidAngle = 4 * std::pow(std::numbers::pi / 64, 2);
    const image::LinearImage image = renderLinear(card() + slabAt(3), settings);
    EXPECT_NEAR(image.at(10, 32).r / (1000 * solidAngle / std::numbers::pi * std::sqrt(0.5)), 1,
                0.02);
    EXPECT_LT(image.at(54, 32).r, 0.01 * image.at(10, 32).r);
}

TEST_F(EnvironmentLight, ATransparentBackgroundStaysTransparent) {
    const std::string outdoors =
        R"("environment": "sky", "fog_density": 0.1, "ambient_occlusion": 1)";
    EXPECT_EQ(renderLinear(card({}, 1), outdoors).at(4, 4), glm::vec4(0));
    const model::DocumentPtr opaque =
        scene(card({}, 1), R"("environment": "sky", "background": [1, 0, 0, 1])");
    const glm::ivec4 sky = renderScene(opaque).at(4, 4);
    EXPECT_GT(sky.b, sky.r);
    sim::Frame exported = frameAt(opaque, 0);
    exported.removeBackground();
    EXPECT_EQ(renderFrame(exported).at(4, 4).a, 0);
}

TEST_F(EnvironmentLight, TheSkysSunFollowsItsAzimuthAndReddensAsItSets) {
    const auto litBy = [&](double elevation, double azimuth) {
        return renderLinear(
                   card(),
                   fmt::format(R"("environment": "sky", "sun_elevation": {}, "sun_azimuth": {})",
                               elevation, azimuth))
            .at(32, 32);
    };
    EXPECT_GT(litBy(30, 180).g, 3 * litBy(30, 0).g);
    EXPECT_GT(litBy(3, 180).r / litBy(3, 180).b, 1.5 * litBy(50, 180).r / litBy(50, 180).b);
    EXPECT_LT(litBy(-20, 180).g, 0.15 * litBy(30, 180).g);
}

TEST_F(EnvironmentLight, FogDimsEverythingByItsOpticalDepth) {
    const std::string fog =
        R"("fog_density": 0.1, "fog_height": 2, "fog_start": 2, "fog_color": [0, 0, 1, 1])";
    const auto transmittanceAt = [](int y) {
        return std::exp(-0.1 * 8 * std::exp(-(32 - y - 0.5) / 16 / 2));
    };

    // A plain billboard is fogged at its corners, so it is less exact.
    const std::string scrolling = R"("blend": "alpha", "material": {"scroll": [1, 0]})";
    for (const std::string& red :
         {card(R"("unlit": true, "texture": ")" +
               saveSolidColorImage(scratch, "r.png", {255, 0, 0, 255}) + '"'),
          sprite("e", "[1, 0, 0, 1]", 0, R"("tallness": 1.1, "blend": "alpha")"),
          sprite("e", "[1, 0, 0, 1]", 0, scrolling)}) {
        const image::LinearImage image = renderLinear(red, fog);
        for (const int y : {22, 42})
            EXPECT_TRUE(isNear(image.at(32, y), {transmittanceAt(y), 0, 1 - transmittanceAt(y), 1},
                               red.ends_with(R"("alpha"})") ? 0.04 : 0.005))
                << red;
    }
    EXPECT_TRUE(
        isNear(renderLinear(sprite("e", "[1, 0, 0, 1]", 0, R"("blend": "add")"), fog).at(32, 32),
               {transmittanceAt(32), 0, 0, 0}, 0.02));
}

TEST_F(EnvironmentLight, ASpotLightIsAPointLightInsideItsCone) {
    const std::string spot =
        R"(, {"id": "l", "kind": "light", "type": "spot", "position": [0, 0, 2], "intensity": 4, "cone_angle": 60, "cone_blend": 0.1})";
    const image::LinearImage image = renderLinear(card() + spot, dark);
    const double x = 12.5 / 16;
    EXPECT_NEAR(image.at(44, 32).r, 8 / std::pow(4 + x * x, 1.5), 0.01);
    EXPECT_EQ(image.at(52, 32).r, 0);

    const image::LinearImage shadowed = renderLinear(
        card() + spot +
            R"(, {"id": "b", "kind": "shape", "extent": [0.2, 0.2, 0.01], "position": [0.4, 0, 1]})",
        dark);
    EXPECT_EQ(shadowed.at(44, 32).r, 0);
    EXPECT_NEAR(shadowed.at(19, 32).r, image.at(44, 32).r, 0.01);
}

TEST_F(EnvironmentLight, APenumbraWidensWithTheDistanceToItsCaster) {
    // Between 10% and 90% lies 0.69 of a disc's diameter. The slant lengthens both it and the ray.
    renderView.size = {256, 256};
    for (const double distance : {2.5, 5.0}) {
        const double expected = 0.69 * glm::radians(1.5) * distance * 2 * 64;
        EXPECT_NEAR(penumbraWidth(renderLinear(
                        card() + slabAt(distance) + sunAt(45, R"("angular_size": 1.5)"), dark)),
                    expected, 0.3 * expected);
    }
}

TEST_F(EnvironmentLight, ACloseShadowStaysSharpInALandscape) {
    renderView.camera = {{0, 0, 1.5}, geometry::identityRotation, {}};
    const std::string mountain =
        R"(, {"id": "far", "kind": "shape", "extent": [100, 100, 100], "position": [0, 0, -900]})";
    EXPECT_LE(penumbraWidth(renderLinear(
                  card() + slabAt(1) + mountain + sunAt(45, R"("shadows": true)"), dark)),
              2);
}

TEST_F(EnvironmentLight, APlaneAboveOthersCastsItsWholeShadow) {
    const std::string roof =
        R"(, {"id": "roof", "kind": "shape", "shape": "plane", "extent": [3, 0, 3], "rotation": [90, 0, 0], "position": [4.5, 0, 3]}, {"id": "pebble", "kind": "shape", "extent": [0.1, 0.1, 0.1], "position": [-1.9, 1.9, 0]})";
    EXPECT_EQ(renderLinear(card() + roof + sunAt(45, R"("shadows": true)"), dark).at(50, 32).r, 0);
}

TEST_F(EnvironmentLight, AmbientOcclusionDarkensOnlyCreases) {
    renderView.size = {128, 128};
    const std::string white =
        panorama([](int, int) { return 1.0F; }) + R"(, "ambient_occlusion": 1)";
    const std::string block =
        card() + R"(, {"id": "b", "kind": "shape", "extent": [2, 4, 0.6], "position": [1, 0, 0]})";
    const image::LinearImage image = renderLinear(block, white);
    EXPECT_NEAR(image.at(16, 64).r, 1, 0.01);
    EXPECT_LT(image.at(61, 64).r, 0.8);

    const std::string unseen =
        R"(, {"id": "w", "kind": "shape", "shape": "plane", "extent": [9, 0, 9], "rotation": [-90, 0, 0], "position": [0, 0, 3], "double_sided": false})";
    EXPECT_EQ(renderLinear(block + unseen, white).pixels, image.pixels);
}

TEST_F(EnvironmentLight, AFrameDoesNotDependOnTheOneBefore) {
    const model::DocumentPtr gallery =
        sceneFile(sourcePath("assets/examples/material-gallery.ember.json"));
    const image::Image first = renderScene(gallery, 3);
    renderScene(gallery, 7);
    renderLinear(card(R"("metallic": 1)"), panorama([](int, int) { return 3.0F; }));
    renderScene(sceneFile(sourcePath("assets/presets/hex-shield.ember.json")), 1);
    EXPECT_EQ(renderScene(gallery, 3).pixels, first.pixels);
}

} // namespace
} // namespace ember::test
