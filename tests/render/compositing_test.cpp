#include "tests/render/rendering_fixture.h"
#include "tests/support/exports.h"
#include "tests/support/images.h"

#include "io/files/scene_file.h"

namespace ember::test {
namespace {

glm::dvec3 linearOf(const glm::ivec3& levels) {
    return {image::srgbToLinear(levels.r / 255.0), image::srgbToLinear(levels.g / 255.0),
            image::srgbToLinear(levels.b / 255.0)};
}

/// Converts premultiplied linear colour to the expected sRGB pixel.
glm::dvec4 levelsOf(const glm::dvec3& light, double alpha = 1) {
    const glm::dvec3 straight = glm::min(light / alpha, 1.0);
    return glm::dvec4(image::linearToSrgb(straight.r), image::linearToSrgb(straight.g),
                      image::linearToSrgb(straight.b), alpha) *
           255.0;
}

class Compositing : public Rendering {
protected:
    std::string solidLayer(const std::string& id, glm::ivec4 color, const std::string& more = {}) {
        return footageLayerJson(id, saveSolidColorImage(scratch, id + ".png", color), more);
    }

    /// Returns what the matte leaves of a colour, over a transparent background.
    glm::dvec4 matted(glm::ivec3 color, const std::string& matte) {
        return centrePixel(solidLayer("e", {color, 255}, matte));
    }

    static image::Image noisy(int seed, glm::ivec2 size = {64, 64}) {
        return generateImage(size, [&](int x, int y) {
            return glm::ivec4((x * 37 + y * y * seed) % 256, (x * y + seed) % 256,
                              (y * 11 + x * seed) % 256, 255);
        });
    }

    ScratchDir scratch;
};

TEST_F(Compositing, EachModeMatchesItsFormula) {
    const glm::dvec3 over = linearOf({200, 120, 40});
    const glm::dvec3 under = linearOf({60, 150, 220});
    const double luminance = glm::dot(over, {0.2126, 0.7152, 0.0722});
    const std::map<std::string, glm::dvec3> blends{{"over", over},
                                                   {"add", over + under},
                                                   {"multiply", over * under},
                                                   {"screen", 1.0 - (1.0 - over) * (1.0 - under)},
                                                   {"darken", glm::min(over, under)},
                                                   {"lighten", glm::max(over, under)},
                                                   {"luminance", over}};
    for (const auto& [mode, blend] : blends) {
        for (const auto& [own, below] : {std::pair(1.0, 1.0), {0.6, 1.0}, {0.6, 0.8}}) {
            // The W3C's compositing and blending.
            const double alpha = own * (mode == "luminance" ? luminance : 1);
            const glm::dvec3 light =
                alpha * below * blend + alpha * (1 - below) * over + below * (1 - alpha) * under;
            EXPECT_TRUE(isNear(
                centrePixel(solidLayer("a", {60, 150, 220, 255 * below}) + "," +
                            solidLayer("b", {200, 120, 40, 255},
                                       fmt::format(R"("mode": "{}", "opacity": {})", mode, own))),
                levelsOf(light, alpha + below - alpha * below), 1.5))
                << mode << own << below;
        }
    }
}

TEST_F(Compositing, AColourKeyRampsByChromaAndSuppressesSpill) {
    const std::string key =
        R"("matte": "color", "key": [0, 0.8, 0.2, 1], "tolerance": 0.1, "softness": 0.3, "spill": )";
    const auto chroma = [](const glm::dvec3& color) {
        const double luma = glm::dot(color, {0.2126, 0.7152, 0.0722});
        return glm::dvec2((color.b - luma) / 1.8556, (color.r - luma) / 1.5748);
    };
    EXPECT_EQ(matted({10, 190, 60}, key + "0").a, 0);
    EXPECT_EQ(matted({220, 160, 130}, key + "1"), glm::dvec4(220, 160, 130, 255));
    const double alpha =
        (glm::distance(chroma(glm::dvec3(100, 180, 80) / 255.0), chroma({0, 0.8, 0.2})) - 0.1) /
        0.3;
    EXPECT_TRUE(isNear(matted({100, 180, 80}, key + "0"), {100, 180, 80, 255 * alpha}, 1.5));
    EXPECT_TRUE(isNear(matted({100, 180, 80}, key + "0.75"), {100, 120, 80, 255 * alpha}, 1.5));
    EXPECT_NEAR(matted({100, 180, 80}, key + R"(0, "shows_matte": true)").r, 255 * alpha, 1);
}

TEST_F(Compositing, WhiteBlackAndACleanPlateDropOutAndLeaveNoFringe) {
    const std::string clean = saveSolidColorImage(scratch, "clean.png", {90, 130, 160, 255});
    for (const auto& [matte, behind, color] :
         {std::tuple("white", glm::ivec3(255), glm::ivec3(230, 204, 220)),
          {"black", glm::ivec3(0), {51, 20, 30}},
          {"difference", {90, 130, 160}, {141, 125, 150}}}) {
        const std::string more = fmt::format(
            R"("matte": "{}", "clean_plate": "{}", "tolerance": 0.05, "softness": 0.25)", matte,
            clean);
        EXPECT_EQ(matted(glm::abs(behind - 5), more).a, 0) << matte;
        EXPECT_EQ(matted({255, 0, 0}, more), glm::dvec4(255, 0, 0, 255)) << matte;

        // The colour differs from the plate by 0.2, so it is 60% opaque. Composited back over the
        // plate, it gives the original colour.
        EXPECT_TRUE(
            isNear(matted(color, more), levelsOf(linearOf(color) - 0.4 * linearOf(behind), 0.6), 2))
            << matte;
        EXPECT_TRUE(isNear(
            centrePixel(solidLayer("a", {behind, 255}) + "," + solidLayer("b", {color, 255}, more)),
            {color, 255}, 1.5))
            << matte;
    }
}

TEST_F(Compositing, AShadowMatteTransfersAShadowToAnotherBackground) {
    const glm::ivec3 shaded =
        levelsOf(glm::mix(linearOf({200, 190, 150}), linearOf({60, 70, 90}), 0.7));
    const std::string layers =
        solidLayer("ground", {120, 200, 90, 255}) + "," +
        solidLayer(
            "e", {shaded, 255},
            fmt::format(
                R"("matte": "shadow", "clean_plate": "{}", "shadowed_plate": "{}", "shadow_color": [0, 0, 0, 0.5])",
                saveSolidColorImage(scratch, "lit.png", {200, 190, 150, 255}),
                saveSolidColorImage(scratch, "dark.png", {60, 70, 90, 255})));
    EXPECT_TRUE(
        isNear<glm::dvec4>(centrePixel(layers), levelsOf(linearOf({120, 200, 90}) * 0.65), 2));
    EXPECT_TRUE(isNear<glm::dvec4>(
        renderScene(with(scene(layers), "e.shadow_fill=" + saveSolidColorImage(scratch, "fill.png",
                                                                               {20, 60, 50, 255})))
            .at(9, 9),
        levelsOf(glm::mix(linearOf({120, 200, 90}), linearOf({20, 60, 50}), 0.7)), 2));
}

TEST_F(Compositing, ALayerIsTransformedAndMaskedInImageSpace) {
    const image::Image source = noisy(3);
    const model::DocumentPtr document =
        scene(footageLayerJson("e", saveTestImage(scratch, "a.png", source)));
    EXPECT_EQ(maxDifference(renderScene(document), source), 0);
    const image::Image turned =
        renderScene(withAll(document, {"e.rotation=[0, 0, 90]", "e.position=[0.25, 0, 0]"}));
    EXPECT_EQ(turned.at(16 + 5, 63 - 9), source.at(9, 5));
    EXPECT_EQ(turned.at(15, 30).a, 0);

    const model::DocumentPtr masked = with(
        document,
        R"(e.masks=[{"feather": 0.25}, {"subtracts": true, "opacity": 0.5, "offset": [-0.4, 0, 0]}])");
    EXPECT_EQ(renderScene(masked).at(34, 32).a, 255);
    EXPECT_NEAR(renderScene(masked).at(53, 32).a, 255 * (0.5 + (0.3 - 21.5 / 64) / 0.25), 1);
    EXPECT_NEAR(renderScene(masked).at(23, 32).a, 127.5, 1);

    const image::Image round = renderScene(with(document, R"(e.masks=[{"smooth": true}])"));
    double area = 0;
    for (const glm::u8vec4& pixel : round.pixels)
        area += pixel.a / 255.0 / (64 * 64);
    EXPECT_NEAR(area, 3.14159 * 0.18, 0.01);
}

TEST_F(Compositing, TheSceneIsOnTopUnlessItHasALayerWhichCanDelayIt) {
    const std::string both = sprite("s", "[1, 0, 0, 1]", 0, R"("lifetime": 1)") + "," +
                             solidLayer("e", {0, 0, 255, 255});
    EXPECT_EQ(centrePixel(both), glm::dvec4(255, 0, 0, 255));
    EXPECT_EQ(centrePixel(R"({"id": "3d", "kind": "scene_layer"}, )" + both),
              glm::dvec4(0, 0, 255, 255));

    const model::DocumentPtr late = scene(
        both +
        R"(, {"id": "3d", "kind": "scene_layer", "time_offset": 2, "mode": "add", "position": [0.25, 0, 0]})");
    EXPECT_EQ(renderScene(late, 2.5).at(60, 32), glm::u8vec4(255, 0, 255, 255));
    EXPECT_EQ(renderScene(late, 2.5).at(28, 32), glm::u8vec4(0, 0, 255, 255));
    EXPECT_EQ(renderScene(late, 3.5).at(60, 32), glm::u8vec4(0, 0, 255, 255));
}

const std::string catcher =
    R"({"id": "f", "kind": "shape", "shape": "plane", "extent": [9, 0, 9], "rotation": [90, 0, 0], "color": [0.5, 0.5, 0.5, 1], "presence": "shadow_catcher"},
    {"id": "sun", "kind": "light", "type": "directional", "rotation": [0, 45, 0]})";

TEST_F(Compositing, AnUnshadowedShadowCatcherReturnsThePlate) {
    const image::Image plate = noisy(5);
    const model::DocumentPtr document = scene(
        footageLayerJson("e", saveTestImage(scratch, "a.png", plate)) + "," + catcher +
            R"(, {"id": "b", "kind": "shape", "presence": "shadow_catcher", "rotation": [20, 30, 0]}, )" +
            orthographicCamera,
        R"("camera": "c", "bloom": 1, "tone_map": "filmic")");
    EXPECT_LE(maxDifference(renderScene(document), plate), 1);

    ASSERT_TRUE(io::saveScene(*document, scratch.path("s.ember.json")));
    runEmberlineOrThrow({"render", scratch.path("s.ember.json"), "-o", scratch.path("out.png"),
                         "--size", "64x64", "--supersample", "2", "--shutter", "180",
                         "--blur-samples", "2"});
    EXPECT_LE(maxDifference(*io::decodeImage(contentsOf(scratch.path("out.png"))), plate), 1);
}

TEST_F(Compositing, AShadowCatcherAddsTheScenesChangeInLighting) {
    const model::DocumentPtr document = scene(
        solidLayer("e", {180, 180, 180, 255}) + "," + catcher +
        R"(, {"id": "b", "kind": "shape", "extent": [1, 1, 0.1], "position": [1.5, 0, 1.5]})");
    const double grey = image::srgbToLinear(0.5);
    EXPECT_TRUE(isNear<glm::dvec4>(renderScene(document).at(32, 32),
                                   levelsOf(linearOf(glm::ivec3(180)) - grey * std::sqrt(0.5)),
                                   1.5));
    EXPECT_EQ(renderScene(document).at(8, 32).r, 180);

    const model::DocumentPtr fire =
        withAll(document, {"sun.type=point", "sun.position=[-1, 0, 1]", "sun.color=[1, 0, 0, 1]"});
    EXPECT_TRUE(isNear<glm::dvec4>(renderScene(fire).at(16, 32),
                                   levelsOf(linearOf(glm::ivec3(180)) + glm::dvec3(grey, 0, 0)),
                                   1.5));
    EXPECT_EQ(renderScene(with(fire, "sun.on_catchers=shadows")).at(16, 32).r, 180);
}

TEST_F(Compositing, AHoldOutHidesWhatIsBehindItAndShowsThePlate) {
    const image::Image image = renderScene(
        scene(solidLayer("e", {0, 0, 255, 255}) + "," + sprite("s", "[1, 0, 0, 1]", -2) +
              R"(, {"id": "h", "kind": "shape", "presence": "hold_out"})"));
    EXPECT_EQ(image.at(32, 32), glm::u8vec4(0, 0, 255, 255));
    EXPECT_EQ(image.at(44, 32), glm::u8vec4(255, 0, 0, 255));
}

TEST_F(Compositing, AMorphIsEachSourceAtItsEndsAndFeaturesMeetHalfway) {
    const auto morphOf = [&](const image::Image& from, const image::Image& to) {
        return scene(fmt::format(
            R"({{"id": "e", "kind": "morph", "from": "{}", "to": "{}", "lines": [
            {{"from_start": [-0.25, -0.2, 0], "from_end": [-0.25, 0.2, 0], "to_start": [0, -0.2, 0], "to_end": [0, 0.2, 0]}},
            {{"from_start": [0.4, 0.3, 0], "from_end": [0.4, -0.3, 0], "to_start": [0.45, 0.4, 0], "to_end": [0.35, -0.3, 0]}}]}})",
            saveTestImage(scratch, "from.png", from), saveTestImage(scratch, "to.png", to)));
    };
    const model::DocumentPtr noise = morphOf(noisy(1), noisy(2));
    EXPECT_EQ(maxDifference(renderScene(withAll(noise, {"e.warp=0", "e.blend=0"})), noisy(1)), 0);
    EXPECT_EQ(maxDifference(renderScene(withAll(noise, {"e.warp=1", "e.blend=1"})), noisy(2)), 0);

    const auto stripe = [](int column, glm::ivec4 color) {
        return generateImage({64, 64}, [=](int x, int) {
            return std::abs(x + 0.5 - column) < 2 ? color : glm::ivec4(0, 0, 0, 255);
        });
    };
    const model::DocumentPtr stripes =
        morphOf(stripe(16, {255, 0, 0, 255}), stripe(32, {0, 255, 0, 255}));
    EXPECT_TRUE(isNear<glm::dvec4>(renderScene(stripes).at(24, 32), levelsOf({0.5, 0.5, 0}), 1.5));
    EXPECT_EQ(renderScene(stripes).at(16, 32), glm::u8vec4(0, 0, 0, 255));
    EXPECT_EQ(renderScene(withAll(stripes, {"e.warp=0.75", "e.blend=0"})).at(28, 32),
              glm::u8vec4(255, 0, 0, 255));
}

} // namespace
} // namespace ember::test
