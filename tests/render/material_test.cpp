#include "algo/procedural/sprites.h"
#include "sim/seamless_loop.h"
#include "sim/seekable_simulation.h"
#include "tests/render/rendering_fixture.h"

#include <QImage>
#include <numeric>

namespace ember::test {
namespace {

/// The same white square, from pixel 16 to 48 at one second, drawn in three ways.
class MaterialOn : public Rendering, public testing::WithParamInterface<std::string> {
protected:
    model::DocumentPtr squareWith(const std::string& texture, const std::string& material,
                                  const std::string& others = {}) const {
        const std::map<std::string, std::string> fields{
            {"billboard", R"("speed": 0, "sprite": "{}")"},
            {"mesh",
             R"("speed": 0, "draw": "effect-mesh", "effect_mesh": {{"shape": "quad"}}, "sprite": "{}")"},
            {"trail",
             R"("position": [0, -1, 0], "speed": 2, "draw": "none", "trail": "wake", "trail_time": 1, "width_along_trail": 1, "trail_sprite": "{}")"}};
        return sceneFile(scratch.write(
            "a.ember.json",
            sceneText(fmt::format(
                R"({{"id": "e", "kind": "emitter", "size": 2, "lifetime": 2, "bursts": [{{"count": 1}}], {}, "material": {{{}}}}}{})",
                fmt::format(fmt::runtime(fields.at(GetParam())), texture), material, others))));
    }

    image::Image draw(const std::string& texture, const std::string& material,
                      const std::string& others = {}) {
        return renderScene(squareWith(texture, material, others), 1);
    }

    /// Compares the alpha of every pixel inside the square's edge with a formula of U and V. Pixels
    /// where the formula jumps are skipped.
    static void expectAlpha(const image::Image& image,
                            const std::function<double(double, double)>& formula) {
        int compared = 0;
        for (int y = 17; y < 47; ++y) {
            for (int x = 17; x < 47; ++x) {
                const auto at = [&](double dx, double dy) {
                    return formula((x + dx - 15.5) / 32, (y + dy - 15.5) / 32);
                };
                if (std::max(std::abs(at(1, 0) - at(-1, 0)), std::abs(at(0, 1) - at(0, -1))) > 0.3)
                    continue;
                ASSERT_NEAR(image.at(x, y).a / 255.0, at(0, 0), 0.02) << "at " << x << ", " << y;
                ++compared;
            }
        }
        EXPECT_GT(compared, 500);
    }

    std::string saveImage(const char* name, glm::ivec2 size,
                          const std::function<QColor(int, int)>& colorAt) const {
        QImage image(size.x, size.y, QImage::Format_RGBA8888);
        for (int i = 0; i < size.x * size.y; ++i)
            image.setPixelColor(i % size.x, i / size.x, colorAt(i % size.x, i / size.x));
        EXPECT_TRUE(image.save(QString::fromStdString(scratch.path(name))));
        return name;
    }

    ScratchDir scratch;
};

INSTANTIATE_TEST_SUITE_P(Each, MaterialOn, testing::Values("billboard", "trail", "mesh"),
                         [](const auto& each) { return each.param; });

TEST_P(MaterialOn, TilesScrollsAndShiftsItsTexture) {
    expectAlpha(draw("ramp-u", R"("tiling": [2, 1])"),
                [](double u, double) { return glm::fract(2 * u); });
    expectAlpha(draw("ramp-u", R"("scroll": [1.25, 0])"),
                [](double u, double) { return glm::fract(u - 0.25); });
    expectAlpha(draw("ramp-v", R"("scroll": [0, 0.25])"),
                [](double, double v) { return glm::fract(v + 0.25); });
    expectAlpha(draw("ramp-u", R"("wrap": "once", "offset_u_over_life": [[0, 0], [1, 1]])"),
                [](double u, double) { return std::max(u - 0.5, 0.0); });
    expectAlpha(draw("ramp-u", R"("swap_uv": true)"), [](double, double v) { return 1 - v; });
}

TEST_P(MaterialOn, AKeyedScrollIsIntegrated) {
    const model::DocumentPtr document = edited(squareWith("ramp-u", ""), [](model::Document& all) {
        all.modify("e",
                   [](model::Object& object) { object.drivers["material.scroll.x"] = "time / 2"; });
    });
    expectAlpha(renderScene(document, 1), [](double u, double) { return glm::fract(u - 0.25); });
}

TEST_P(MaterialOn, PolarCoordinatesRunClockwiseAndOutwards) {
    const image::Image radii = draw("ramp-v", R"("polar": true)");
    for (const glm::ivec2 at : {glm::ivec2(36, 32), {32, 20}, {22, 40}})
        EXPECT_NEAR(radii.at(at.x, at.y).a, 255 * glm::length(glm::dvec2(at) - 31.5) / 16, 3);
    EXPECT_NEAR(draw("ramp-u", R"("polar": true)").at(44, 31).a, 255 * 0.25, 4);
}

TEST_P(MaterialOn, ASecondTextureAndAMaskCombineWithIt) {
    expectAlpha(draw("ramp-u", R"("second_texture": "ramp-v", "second_strength": 0.5)"),
                [](double u, double v) { return u * (1 + v) / 2; });
    expectAlpha(
        draw("ramp-u",
             R"("second_texture": "ramp-v", "second_blend": "add", "second_scroll": [0, 0.5])"),
        [](double u, double v) { return std::min(u + glm::fract(v + 0.5), 1.0); });
    expectAlpha(
        draw("square", R"("mask_texture": "ramp-v", "scroll": [0.3, 0.3], "tiling": [3, 3])"),
        [](double, double v) { return v; });
}

TEST_P(MaterialOn, DistortionShiftsTheCoordinates) {
    saveImage("right.png", {1, 1}, [](int, int) { return QColor(255, 0, 0); });
    const std::string distortion = R"("distortion_texture": "right.png", "distortion": 0.25)";
    expectAlpha(draw("ramp-u", distortion),
                [](double u, double) { return std::min(u + 0.25, 1.0); });
    expectAlpha(draw("ramp-v", distortion),
                [](double, double v) { return std::max(v - 0.25, 0.0); });
}

TEST_P(MaterialOn, ErosionByALinearRampAtOneHalfLeavesHalfThePixels) {
    saveImage("ramp.png", {256, 256}, [](int x, int) { return QColor(x, x, x); });
    const auto pixelsLeft = [&](const char* erosion) {
        const image::Image image =
            draw("square",
                 std::string(R"("erosion_texture": "ramp.png", "erosion_over_life": )") + erosion);
        return std::ranges::count_if(image.pixels,
                                     [](const glm::u8vec4& pixel) { return pixel.a > 127; });
    };
    EXPECT_EQ(pixelsLeft("0"), 1024);
    EXPECT_EQ(pixelsLeft("0.5"), 512);
    EXPECT_EQ(pixelsLeft("[[0, 0], [1, 0.5]]"), 768);
    EXPECT_EQ(pixelsLeft("1"), 0);
}

TEST_P(MaterialOn, AnErodedEdgeCanBeSoftOrGlow) {
    expectAlpha(
        draw("square", R"("erosion_texture": "ramp-u", "erosion": 0.5, "erosion_softness": 0.5)"),
        [](double u, double) { return std::clamp(2 * u - 0.5, 0.0, 1.0); });

    const image::Image glowing = renderScene(
        with(
            squareWith(
                "square",
                R"("erosion_texture": "ramp-u", "erosion": 0.5, "edge_width": 0.25, "edge_color": [1, 0, 0, 1], "edge_brightness": 1)"),
            "e.color=[0, 0, 0, 1]"),
        1);
    EXPECT_NEAR(glowing.at(35, 32).r, toSrgbLevel(1 - 3.5 / 8), 2);
    EXPECT_EQ(glowing.at(42, 32), glm::u8vec4(0, 0, 0, 255));
}

TEST_P(MaterialOn, AGradientMapReplacesTheGreyValue) {
    saveImage("ramp.png", {256, 256}, [](int x, int) { return QColor(x, x, x); });
    const std::string gradient = R"("gradient_map": [[0.5, [1, 0, 0, 1]], [0.5, [0, 0, 1, 1]]])";
    for (const image::Image& image :
         {draw("ramp.png", gradient),
          draw("ramp-u", gradient + R"(, "gradient_sets_alpha": true)")}) {
        EXPECT_EQ(image.at(30, 32), glm::u8vec4(255, 0, 0, 255));
        EXPECT_EQ(image.at(33, 32), glm::u8vec4(0, 0, 255, 255));
    }
}

TEST_P(MaterialOn, ANormalMapShapesTheFresnelAndTheLight) {
    // The normal is (0.6, 0, 0.8).
    saveImage("tilt.png", {1, 1}, [](int, int) { return QColor(204, 128, 230); });
    expectAlpha(draw("square", R"("normal_map": "tilt.png", "fresnel": 1, "fresnel_power": 1)"),
                [](double, double) { return 0.2; });
    expectAlpha(draw("square", R"("normal_map": "tilt.png", "fresnel": -0.5)"),
                [](double, double) { return (1 + 0.64) / 2; });

    const model::DocumentPtr lit = squareWith(
        "square", R"("normal_map": "tilt.png")",
        R"(, {"id": "sun", "kind": "light", "type": "directional", "rotation": [0, 90, 0], "intensity": 1})");
    EXPECT_NEAR(renderScene(withAll(lit, {"e.lit=true", "scene.studio_light=0"}), 1).at(32, 32).r,
                toSrgbLevel(0.6), 2);
}

TEST_P(MaterialOn, ItFadesAndGlowsNearASurface) {
    const std::string wall =
        R"(, {"id": "wall", "kind": "shape", "position": [0, 0, -0.75], "extent": [9, 9, 1], "color": [0, 0, 0, 1]})";
    const double quarter = glm::smoothstep(0.0, 1.0, 0.25);
    EXPECT_NEAR(
        renderScene(with(squareWith("square", R"("tiling": [2, 2])", wall), "e.softness=1"), 1)
            .at(32, 32)
            .r,
        toSrgbLevel(quarter), 3);
    EXPECT_NEAR(
        renderScene(
            with(squareWith("square", R"("intersection_width": 1, "intersection_brightness": 1)",
                            wall),
                 "e.color=[0, 0, 0, 1]"),
            1)
            .at(32, 32)
            .r,
        toSrgbLevel(1 - quarter), 3);
}

TEST_P(MaterialOn, NearestFilteringKeepsTexelsSquare) {
    saveImage("two.png", {2, 2}, [](int x, int) { return QColor(255, 255, 255, 255 * x); });
    expectAlpha(draw("two.png", R"("filter": "nearest")"),
                [](double u, double) { return u < 0.5 ? 0 : 1; });
    expectAlpha(draw("two.png", R"("two_sided": false)"),
                [](double u, double) { return std::clamp(2 * u - 0.5, 0.0, 1.0); });
}

TEST_P(MaterialOn, AScrollingTextureHasNoSeamOrBleedAtAnyMipLevel) {
    saveImage("green.png", {64, 64}, [](int, int) { return QColor(0, 255, 0); });
    for (const char* mapping : {R"("tiling": [1, 1])", R"("tiling": [3, 3])",
                                R"("tiling": [50, 50])", R"("polar": true)"}) {
        const image::Image image =
            draw("green.png", std::string(mapping) + R"(, "scroll": [0.37, 0.61])",
                 ", " + sprite("other", "[1, 0, 0, 1]", -1));
        for (int i = 0; i < 32 * 32; ++i)
            ASSERT_EQ(image.at(16 + i % 32, 16 + i / 32), glm::u8vec4(0, 255, 0, 255)) << mapping;
    }
}

TEST_P(MaterialOn, ANegativeScaleMirrorsItsTexture) {
    const auto mirrored = [](double u, double) { return 1 - u; };
    expectAlpha(renderScene(with(squareWith("ramp-u", R"("wrap": "once")"), "e.scale.x=-1"), 1),
                mirrored);
    expectAlpha(
        renderScene(
            with(
                squareWith(
                    "ramp-u", "",
                    R"(, {"id": "g", "kind": "group", "visible": false}, {"id": "fx", "kind": "effect", "source": "g", "scale": [-1, 1, 1]})"),
                "e.parent=g"),
            1),
        mirrored);
}

TEST_P(MaterialOn, ItSortsWithPlainBillboardsAndOtherMaterials) {
    const std::string layers =
        ", " + sprite("behind", "[1, 0, 0, 1]", -1, R"("material": {"tiling": [2, 2]})") + ", " +
        sprite("front", "[0, 0, 0, 0.5]", 1) + ", " +
        sprite("nearest", "[0, 0, 1, 0.5]", 2, R"("material": {"polar": true})");
    const glm::dvec4 pixel = draw("square", R"("scroll": [1, 0])", layers).at(32, 32);
    EXPECT_TRUE(isNear(pixel, {toSrgbLevel(0.25), toSrgbLevel(0.25), toSrgbLevel(0.75), 255}, 2));
}

TEST_P(MaterialOn, ItBlendsAndRefractsAsAPlainOneDoes) {
    const std::string backdrop = ", " + sprite("behind", "[1, 1, 0, 1]", -1);
    const model::DocumentPtr document =
        with(squareWith("square", R"("tiling": [2, 2])", backdrop), "e.color=[0, 1, 1, 1]");
    EXPECT_EQ(renderScene(with(document, "e.blend=multiply"), 1).at(32, 32),
              glm::u8vec4(0, 255, 0, 255));
    EXPECT_EQ(renderScene(with(document, "e.blend=add"), 1).at(32, 32), glm::u8vec4(255));

    // A slope of 1 over the texture shifts the background by a sixth of the distortion.
    const model::DocumentPtr haze =
        withAll(squareWith("ramp-u", R"("wrap": "once")", backdrop),
                {"e.blend=haze", "e.distortion=1.5", "behind.sprite=ramp-u"});
    EXPECT_NEAR(std::abs(renderScene(haze, 1).at(32, 32).a - 255 * 16.5 / 32), 255 * 0.25 / 2, 3);
}

TEST_P(MaterialOn, EditingItSimulatesNothing) {
    const model::DocumentPtr document = squareWith("square", "");
    sim::SeekableSimulation simulation(document);
    const std::uint64_t plain = sim::hashOf(simulation.frameAt(ticksPerSecond));
    const std::int64_t steps = simulation.stepsTaken();

    simulation.setDocument(
        withAll(document, {"e.material.scroll=[1, 2]", "e.material.erosion_over_life=0.3",
                           "e.material.mask_texture=soft"}));
    EXPECT_NE(sim::hashOf(simulation.frameAt(ticksPerSecond)), plain);
    EXPECT_EQ(simulation.stepsTaken(), steps);
}

TEST_F(Rendering, OverlappingPlaybacksEachHaveTheirOwnKeyedMaterial) {
    const model::DocumentPtr document = scene(
        sprite(
            "e", "[1, 1, 1, 0.5]", 0,
            R"("parent": "src", "material": {"erosion_texture": "ramp-u"}, "drivers": {"material.erosion": "time"})") +
            R"(, {"id": "src", "kind": "group", "visible": false}, {"id": "fx", "kind": "effect", "source": "src", "trigger_only": true, "marker": "*"})",
        R"("markers": [{"time": 0}, {"time": 0.5}])");

    const image::Image image = renderScene(document, 0.75);
    EXPECT_EQ(image.at(20, 32).a, 0);
    EXPECT_NEAR(image.at(32, 32).a, 255 * 0.5, 1);
    EXPECT_NEAR(image.at(44, 32).a, 255 * 0.75, 1);
}

TEST_F(Rendering, ScrollingLoopsWithoutASeam) {
    const std::string material =
        R"("sprite": "clouds", "material": {"scroll": [0.37, 0.81], "second_texture": "cells", "second_scroll": [0.2, 0]})";
    for (
        const std::string& object :
        {R"("kind": "emitter", "speed": 0, "size": 3, "lifetime": 1000, "bursts": [{"count": 1}], )" +
             material,
         R"("kind": "emitter", "rate": 3, "size": 2, )" + material,
         R"("kind": "beam", "width": 2, "noise": 0.3, "noise_speed": 0.7, "strike_rate": 2.2, "blend": "alpha", )" +
             material}) {
        const model::DocumentPtr looped =
            sim::makeSeamlessLoop(*scene(R"({"id": "e", )" + object + '}'), {0, 47}).document;
        const image::Image first = renderScene(looped, 0);
        const image::Image repeated = renderScene(looped, 2);
        EXPECT_NE(first.pixels, renderScene(looped, 0.9).pixels);
        for (std::size_t i = 0; i < first.pixels.size(); ++i)
            ASSERT_NEAR(first.pixels[i].a, repeated.pixels[i].a, 1) << object;
    }
}

TEST_F(Rendering, AOneSidedMaterialHidesItsBack) {
    for (const char* draw :
         {R"("facing": "flat")",
          R"("facing": "flat", "draw": "effect-mesh", "effect_mesh": {"shape": "quad"})"}) {
        const model::DocumentPtr quad = scene(sprite(
            "e", "[1, 1, 1, 1]", 0, std::string(draw) + R"(, "material": {"two_sided": false})"));
        EXPECT_EQ(renderScene(with(quad, "e.rotation.x=90")).at(32, 32).a, 255);
        EXPECT_EQ(renderScene(withAll(quad, {"e.rotation.x=90", "e.scale.x=-1"})).at(32, 32).a,
                  255);
        EXPECT_EQ(renderScene(with(quad, "e.rotation.x=-90")).at(32, 32).a, 0);
        EXPECT_EQ(renderScene(withAll(quad, {"e.rotation.x=-90", "e.material.two_sided=true"}))
                      .at(32, 32)
                      .a,
                  255);
    }
}

TEST_F(Rendering, FresnelOnASphereFollowsItsNormal) {
    const image::Image image = renderScene(scene(sprite(
        "e", "[1, 1, 1, 1]", 0,
        R"("draw": "effect-mesh", "effect_mesh": {"shape": "sphere"}, "material": {"fresnel": 1, "fresnel_power": 1, "two_sided": false})")));
    for (const int x : {32, 40, 44})
        EXPECT_NEAR(image.at(x, 32).a / 255.0, 1 - std::sqrt(1 - std::pow((x - 31.5) / 16, 2)),
                    0.02);
}

TEST_F(Rendering, AnImportedMeshKeepsItsUvsAndVertexColours) {
    const ScratchDir scratch;
    scratch.write("quad.ply",
                  "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float "
                  "y\nproperty float z\nproperty float s\nproperty float t\n"
                  "property uchar red\nproperty uchar green\nproperty uchar blue\nelement face "
                  "1\nproperty list uchar int vertex_indices\nend_header\n"
                  "-5 -5 0 0 0 0 128 255\n5 -5 0 1 0 0 128 255\n5 5 0 1 1 0 128 255\n-5 5 0 0 1 0 "
                  "128 255\n4 0 1 2 3\n");
    const model::DocumentPtr document = with(
        sceneFile(scratch.write(
            "a.ember.json",
            sceneText(sprite(
                "e", "[1, 1, 1, 1]", 0,
                R"("draw": "mesh", "model": "quad.ply", "fit_mesh": true, "textured": true, "facing": "view")")))),
        "e.sprite=ramp-v");

    const image::Image image = renderScene(document);
    EXPECT_TRUE(isNear(glm::dvec4(image.at(20, 39)), {0, 128, 255, 255 * 23.5 / 32}, 3));
    EXPECT_EQ(image.at(15, 39).a, 0) << "it is as wide as a billboard of that size";
}

TEST_F(Rendering, ParticlesCastLightWithinTheirBudget) {
    const model::DocumentPtr document = scene(
        R"({"id": "wall", "kind": "shape", "position": [0, 0, -0.5], "extent": [9, 9, 1], "color": [1, 1, 1, 1]},
        {"id": "e", "kind": "emitter", "position": [0, 0, 2], "speed": 0, "draw": "none", "color": [1, 0, 0, 1], "light": 0.5, "max_lights": 3, "bursts": [{"count": 50}]})",
        R"("studio_light": 0)");
    EXPECT_TRUE(isNear(glm::dvec4(renderScene(document).at(32, 32)),
                       {toSrgbLevel(3 * 0.5 / 4), 0, 0, 255}, 2));
}

TEST_F(Rendering, TheOverdrawViewCountsEveryLayerOverItsWholeQuad) {
    renderView.showsOverdraw = true;
    const image::Image image = renderScene(
        withAll(scene(sprite("e", "[0, 0, 1, 0.1]", 0, R"("material": {"erosion": 0.5})")),
                {"e.sprite=soft", "e.bursts.0.count=4"}));
    EXPECT_TRUE(isNear(glm::dvec4(image.at(17, 17)),
                       {toSrgbLevel(4.0 / 8), toSrgbLevel(4.0 / 32), toSrgbLevel(4.0 / 128), 255},
                       2));
    EXPECT_EQ(image.at(2, 2), glm::u8vec4(0, 0, 0, 255));
}

TEST(BuiltInTextures, ThereAreAtLeastFortyAndTheTileableOnesJoin) {
    EXPECT_GE(procedural::builtInSpriteNames().size(), 40U);
    int tileable = 0;
    for (const std::string& name : procedural::builtInSpriteNames()) {
        if (!std::string_view(procedural::builtInSpriteKeywords(name)).starts_with("tileable"))
            continue;
        ++tileable;

        // The step across an edge is no greater than the largest between two rows or columns
        // inside.
        const image::Image& image = *procedural::builtInSprite(name)->sheet;
        std::vector<glm::dvec2> steps(image.width);
        for (int i = 0; i < image.width; ++i) {
            for (int j = 0; j < image.width; ++j) {
                const int before = (i + image.width - 1) % image.width;
                steps[i] +=
                    glm::dvec2(glm::distance(image.linearAt(i, j), image.linearAt(before, j)),
                               glm::distance(image.linearAt(j, i), image.linearAt(j, before)));
            }
        }
        const glm::dvec2 largest =
            std::accumulate(steps.begin() + 1, steps.end(), glm::dvec2(0),
                            [](glm::dvec2 a, glm::dvec2 b) { return glm::max(a, b); });
        EXPECT_LE(steps[0].x, 1.2 * largest.x) << name;
        EXPECT_LE(steps[0].y, 1.2 * largest.y) << name;
    }
    EXPECT_GT(tileable, 5);
}

} // namespace

} // namespace ember::test
