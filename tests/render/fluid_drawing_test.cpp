#include "tests/render/rendering_fixture.h"
#include "tests/support/fluid_scenes.h"

namespace ember::test {
namespace {

class FluidDrawing : public Rendering {
protected:
    /// A still ball of gas, 2 m across, with a smoke and a heat of 1.
    static std::string gasBall(const std::string& more) {
        return R"({"id": "f", "kind": "fluid", "extent": [3, 3, 3], "resolution": 48, "pre_roll": 0.1, "buoyancy": 0, "turbulence": 0, "cooling": 0,
            "radiative_cooling": 0, "dissipation": 0, "edge_fade": 0, "sources": [{"radius": 1, "smoke": 10, "heat": 10, "noise": 0}], )" +
               more + "}";
    }

    const std::string darkness = R"("studio_light": 0)";
    const std::string ground =
        R"(, {"id": "g", "kind": "shape", "shape": "plane", "extent": [9, 0, 9], "position": [0, 0, -2], "rotation": [90, 0, 0], "color": [1, 1, 1, 1]})";
};

TEST_F(FluidDrawing, AFlameHasTheRadianceAndTheOpacityOfItsThickness) {
    const glm::vec4 centre =
        renderLinear(
            gasBall(
                R"("density": 0, "flame_density": 0.5, "brightness": 3, "flame_colors": "gradient", "flame_gradient": [[0, [1, 0, 0, 1]]])"),
            darkness)
            .at(32, 32);
    EXPECT_NEAR(centre.a, 1 - std::exp(-1), 0.02);
    EXPECT_NEAR(centre.r, 3 * (1 - std::exp(-1)), 0.06);
    EXPECT_NEAR(centre.g, 0, 1e-3);
}

TEST_F(FluidDrawing, AHotterBlackBodyIsWhiter) {
    const auto greenShare = [&](int kelvin) {
        const glm::vec4 centre =
            renderLinear(gasBall(fmt::format(R"("density": 0, "temperature": {})", kelvin)),
                         darkness)
                .at(32, 32);
        return centre.g / centre.r;
    };
    EXPECT_LT(greenShare(1500), 0.2);
    EXPECT_GT(greenShare(5000), 0.7);
}

TEST_F(FluidDrawing, ItsOutlineShowsNoSteps) {
    renderView.size = {256, 256};
    const image::LinearImage image = renderLinear(gasBall(R"("density": 1, "brightness": 0)"));
    for (int degrees = 0; degrees < 360; degrees += 7) {
        const glm::dvec2 point = 128.0 + 51.2 * glm::dvec2(std::cos(glm::radians(1.0 * degrees)),
                                                           std::sin(glm::radians(1.0 * degrees)));
        const double radius = glm::length(glm::floor(point) + 0.5 - 128.0) / 64;
        EXPECT_NEAR(image.at(static_cast<int>(point.x), static_cast<int>(point.y)).a,
                    1 - std::exp(-2 * std::sqrt(1 - radius * radius)), 0.012)
            << degrees;
    }
}

TEST_F(FluidDrawing, ASpriteInsideItIsHiddenByOnlyTheSmokeInFront) {
    for (const double z : {-1.3, -0.5, 0.0, 0.6, 1.3}) {
        const glm::vec4 centre = renderLinear(gasBall(R"("density": 0.6, "brightness": 0)") + ',' +
                                                  sprite("s", "[1, 0, 0, 1]", z),
                                              darkness)
                                     .at(32, 32);
        EXPECT_NEAR(centre.r, std::exp(-0.6 * std::clamp(1 - z, 0.0, 2.0)), 0.04) << z;
    }
}

TEST_F(FluidDrawing, SmokeCastsAShadow) {
    // The light is 45° to the right, so the shadow falls 2 m to the left.
    const std::string sun =
        R"(, {"id": "l", "kind": "light", "type": "directional", "rotation": [0, 45, 0], "angular_size": 0})";
    const auto groundAt = [&](const char* castsShadow) {
        return renderLinear(
                   gasBall(fmt::format(R"("density": 0.2, "brightness": 0, "casts_shadow": {})",
                                       castsShadow)) +
                       ground + sun,
                   darkness)
            .at(0, 32)
            .r;
    };
    EXPECT_NEAR(groundAt("true") / groundAt("false"), std::exp(-0.4), 0.05);
}

TEST_F(FluidDrawing, FlamesLightTheGround) {
    const std::string flame =
        R"("density": 0, "flame_density": 0.01, "brightness": 100, "flame_colors": "gradient")";
    const double intensity = 100 * 0.01 * 4 / 3;
    const double squared = 2 * 2 + 1.84 * 1.84;
    EXPECT_NEAR(renderLinear(gasBall(flame) + ground, darkness).at(2, 32).r /
                    (intensity / squared * 2 / std::sqrt(squared)),
                1, 0.15);
    EXPECT_EQ(renderLinear(gasBall(flame + R"(, "firelight": 0)") + ground, darkness).at(2, 32).r,
              0);
}

TEST_F(FluidDrawing, FlamesLightTheirOwnSmoke) {
    const std::string beside =
        R"({"id": "f", "kind": "fluid", "extent": [4, 4, 4], "resolution": 40, "pre_roll": 0.1, "buoyancy": 0, "density": 2,
        "sources": [{"radius": 0.5, "heat": 14, "noise": 0}, {"position": [1, 0, 0], "radius": 0.4, "smoke": 10, "noise": 0}], "fire_scattering": )";
    EXPECT_EQ(renderLinear(beside + "0}", darkness).at(48, 32).r, 0);
    EXPECT_GT(renderLinear(beside + "1}", darkness).at(48, 32).r, 0.003);
}

TEST_F(FluidDrawing, ToonSmokeIsSolidWithFewShades) {
    const image::LinearImage image = renderLinear(gasBall(R"("brightness": 0, "toon_steps": 3)"));
    std::set<long> shades;
    for (const glm::vec4& pixel : image.pixels) {
        EXPECT_TRUE(pixel.a == 0 || pixel.a == 1);
        shades.insert(std::lround(pixel.r * 200));
    }
    EXPECT_THAT(shades.size(), testing::AllOf(testing::Ge(3), testing::Le(5)));
}

} // namespace
} // namespace ember::test
