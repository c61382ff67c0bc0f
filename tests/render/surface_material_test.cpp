#include "tests/render/lit_scenes.h"

namespace ember::test {
namespace {

class SurfaceMaterials : public LitScenes {
protected:
    /// Red and green above blue and a hole.
    std::string quadrants() {
        const auto paint = [](int x, int y) {
            constexpr std::array<glm::ivec4, 4> colors{
                {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 0}}};
            return colors.at(x / 32 + 2 * (y / 32));
        };
        return fmt::format(R"("texture": "{}")",
                           saveTestImage(scratch, "quadrants.png", generateImage({64, 64}, paint)));
    }
};

TEST_F(SurfaceMaterials, AWhiteSphereVanishesInAUniformWhiteEnvironment) {
    const std::string furnace =
        panorama([](int, int) { return 0.5F; }) + R"(, "background": [0, 0, 0, 1])";
    for (const double metallic : {0.0, 0.5, 1.0}) {
        for (const double roughness : {0.0, 0.1, 0.3, 0.6, 0.9, 1.0}) {
            const image::LinearImage image = renderLinear(
                fmt::format(
                    R"({{"id": "s", "kind": "shape", "shape": "sphere", "radius": 1.8, "color": [1, 1, 1, 1], "metallic": {}, "roughness": {}}})",
                    metallic, roughness),
                furnace);
            float worst = 0;
            for (const glm::vec4& pixel : image.pixels)
                worst = std::max(worst, std::abs(pixel.g / 0.5F - 1));
            EXPECT_LT(worst, 0.01) << metallic << ' ' << roughness;
        }
    }
    const image::LinearImage black = renderLinear(
        R"({"id": "s", "kind": "shape", "shape": "sphere", "radius": 1.8, "color": [0, 0, 0, 1]})",
        furnace);
    EXPECT_LT(black.at(black.size.x / 2, black.size.y / 2).g, 0.1) << "the sphere is not in view";
}

TEST_F(SurfaceMaterials, AHighlightHasThePeakOfTheGgxDistribution) {
    // Head on, π D V F is F0 / (4 α²), and α is the square of the roughness.
    const auto peakOf = [&](const std::string& material) {
        return renderLinear(card(material) + sunAt(0), dark).at(32, 32).r;
    };
    EXPECT_NEAR(peakOf(R"("metallic": 1, "roughness": 0.3)") * 4 * std::pow(0.3, 4), 1, 0.01);
    EXPECT_NEAR(peakOf(R"("roughness": 0.3)"), 0.96 + 0.04 / (4 * std::pow(0.3, 4)), 0.02);
    EXPECT_NEAR(peakOf({}), 1, 1e-3);
    EXPECT_NEAR(peakOf(R"("gloss": 1)"), peakOf(R"("roughness": 0.24)"), 1e-2);
    EXPECT_NEAR(peakOf(solidMap("metallic_map", {0, 0, 255, 255}) + ", " +
                       solidMap("roughness_map", {0, 102, 0, 255})),
                peakOf(R"("metallic": 1, "roughness": 0.4)"), 0.05);
}

TEST_F(SurfaceMaterials, ATextureIsUprightOnEveryShape) {
    for (const char* shape : {R"("shape": "box")", R"("shape": "plane", "rotation": [90, 0, 0])",
                              R"("shape": "sphere", "radius": 2)", R"("shape": "cylinder")",
                              R"("shape": "capsule", "radius": 1.5)",
                              R"("shape": "mesh", "mesh": "box", "scale": [4, 4, 4])"}) {
        const image::LinearImage image = renderLinear(fmt::format(
            R"({{"id": "s", "kind": "shape", {}, "extent": [4, 4, 4], "color": [1, 1, 1, 1], "unlit": true, "double_sided": false, {}}})",
            shape, quadrants()));
        EXPECT_TRUE(isNear(image.at(22, 22), {1, 0, 0, 1}, 0.01)) << shape;
        EXPECT_TRUE(isNear(image.at(42, 22), {0, 1, 0, 1}, 0.01)) << shape;
        EXPECT_TRUE(isNear(image.at(22, 42), {0, 0, 1, 1}, 0.01)) << shape;
        EXPECT_EQ(image.at(42, 42), glm::vec4(0)) << shape;
    }
}

TEST_F(SurfaceMaterials, TilingRepeatsATextureAndTheOffsetMovesIt) {
    EXPECT_TRUE(isNear(
        renderLinear(card(quadrants() + R"(, "unlit": true, "uv_tiling": [2, 2])")).at(40, 40),
        {1, 0, 0, 1}, 0.01));
    EXPECT_TRUE(isNear(
        renderLinear(card(quadrants() + R"(, "unlit": true, "uv_offset": [0.25, 0])")).at(40, 16),
        {1, 0, 0, 1}, 0.01));
}

TEST_F(SurfaceMaterials, AlphaIsIgnoredCutOrBlended) {
    const auto alphaWith = [&](const std::string& mode) {
        return renderLinear(card(solidMap("texture", {255, 255, 255, 102}) + mode)).at(32, 32).a;
    };
    EXPECT_NEAR(alphaWith(""), 0.4, 0.01);
    EXPECT_EQ(alphaWith(R"(, "alpha_mode": "opaque")"), 1);
    EXPECT_EQ(alphaWith(R"(, "alpha_mode": "mask")"), 0);
    EXPECT_EQ(alphaWith(R"(, "alpha_mode": "mask", "alpha_cutoff": 0.3)"), 1);
}

TEST_F(SurfaceMaterials, ANormalMapTiltsTheSurfaceAndIsMirroredWithIt) {
    // This colour is the normal (0.6, 0, 0.8).
    const std::string map = solidMap("normal_map", {204, 128, 230, 255});
    const double towards = glm::degrees(std::asin(0.6));
    EXPECT_NEAR(renderLinear(card(map) + sunAt(towards), dark).at(32, 32).r, 1, 0.01);
    EXPECT_NEAR(renderLinear(card(map) + sunAt(-towards), dark).at(32, 32).r, 0.8 * 0.8 - 0.6 * 0.6,
                0.01);
    EXPECT_NEAR(
        renderLinear(card(map + R"(, "scale": [-1, 1, 1])") + sunAt(-towards), dark).at(32, 32).r,
        1, 0.01);
    EXPECT_NEAR(renderLinear(card(map + R"(, "normal_strength": 0)") + sunAt(0), dark).at(32, 32).r,
                1, 0.01);
}

TEST_F(SurfaceMaterials, EmissionNeedsNoLightAndOcclusionDimsOnlyAmbientLight) {
    EXPECT_TRUE(isNear(
        renderLinear(card(R"("emissive": [1, 0, 0, 1], "emissive_strength": 3)"), dark).at(32, 32),
        {3, 0, 0, 1}, 0.01));
    const std::string occluded = card(solidMap("occlusion_map", {51, 0, 0, 255}));
    EXPECT_NEAR(
        renderLinear(occluded + sunAt(0), panorama([](int, int) { return 1.0F; })).at(32, 32).r,
        1.2, 0.01);
}

TEST_F(SurfaceMaterials, LightFromBehindShowsThroughATranslucentSurface) {
    const std::string behind = sunAt(120, R"("shadows": true)") +
                               R"(, {"id": "aside", "kind": "shape", "position": [9, 9, 0]})";
    EXPECT_EQ(renderLinear(card() + behind, dark).at(32, 32).r, 0);
    EXPECT_NEAR(renderLinear(card(R"("translucency": 0.6)") + behind, dark).at(32, 32).r, 0.6 * 0.5,
                0.01);
}

TEST_F(SurfaceMaterials, TheDrawnDissolveIsTheFieldThatEmittersRead) {
    for (const char* front : {"noise", "plane", "sphere"}) {
        const std::string shape = card(fmt::format(
            R"("dissolve": {{"shape": "{}", "amount": 0.45, "direction": [1, 0, 1], "noise_size": 1}})",
            front));
        const materials::DissolveField field =
            frameAt(scene(shape), 0).objects[0].surfaces.at(0).material->dissolve.value().field;
        const image::LinearImage image = renderLinear(shape);
        int gone = 0;
        for (int i = 0; i < 64 * 64; ++i) {
            const glm::vec2 at = (glm::vec2(glm::ivec2(i % 64, i / 64)) + 0.5F) / 64.0F - 0.5F;
            const float value = field.valueAt({at.x, 0, at.y});
            gone += value < 0.45F ? 1 : 0;
            ASSERT_TRUE(std::abs(value - 0.45F) < 1e-3F ||
                        image.pixels[i].a == (value < 0.45F ? 0 : 1))
                << front << i;
        }
        EXPECT_NEAR(gone / 4096.0, 0.45, 0.2) << front;
    }
}

TEST_F(SurfaceMaterials, ADissolvesEdgeGlowsAndFades) {
    const image::LinearImage image = renderLinear(
        card(
            R"("dissolve": {"shape": "plane", "amount": 0.5, "direction": [1, 0, 0], "noise": 0, "edge_width": 0.25, "edge_color": [1, 1, 1, 1], "edge_brightness": 4})"),
        dark);
    for (const int x : {33, 40, 50})
        EXPECT_NEAR(image.at(x, 32).r, 4 * std::pow(std::max(1 - (x + 0.5 - 32) / 16, 0.0), 2),
                    0.01)
            << x;
}

} // namespace
} // namespace ember::test
