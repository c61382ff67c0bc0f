#include "tests/render/rendering_fixture.h"
#include "tests/support/physics_scenes.h"

#include <numbers>

namespace ember::test {
namespace {

using NatureDrawing = Rendering;

double fromSrgbLevel(double level) {
    return std::pow((level / 255 + 0.055) / 1.055, 2.4);
}

TEST_F(NatureDrawing, AUniformSlabFollowsTheBeerLambertLaw) {
    for (const auto& [extinction, depth] : {std::pair(0.3, 1.0), {0.8, 2.0}, {4.0, 0.25}}) {
        for (const double degrees : {0.0, 40.0}) {
            sim::Frame frame = frameAt(
                scene(R"({"id": "e", "kind": "group"})", R"("background": [1, 1, 1, 1])"), 0);
            volumes::Volume slab{{{-9, -9, -depth / 2}, {9, 9, depth / 2}}, {8, 8, 8}};
            slab.extinction.assign(512, static_cast<float>(extinction));
            slab.shading.albedo = glm::vec3(0);
            frame.objects[0].volume = std::make_shared<const volumes::Volume>(slab);
            renderView.camera.orientation = geometry::fromEulerDegrees({0, degrees, 0});
            renderView.camera.position = renderView.camera.orientation * glm::dvec3(0, 0, 10);
            EXPECT_NEAR(fromSrgbLevel(renderFrame(frame).at(32, 32).r) /
                            std::exp(-extinction * depth / std::cos(glm::radians(degrees))),
                        1, 0.02)
                << extinction << " " << degrees;
        }
    }
}

const std::string puff =
    R"({"id": "e", "kind": "emitter", "draw": "volume", "speed": 0, "size": 3, "bursts": [{"count": 1}], "density": 1.2)";

TEST_F(NatureDrawing, APuffHasItsOpticalDepthAndIsOccludedByAMesh) {
    const std::string black = puff + R"(, "color": [0, 0, 0, 1]})";
    EXPECT_NEAR(fromSrgbLevel(centrePixel(black, R"("background": [1, 1, 1, 1])").r),
                std::exp(-1.2), 0.01);

    const std::string wall =
        R"({"id": "w", "kind": "shape", "shape": "plane", "extent": [9, 0, 9], "rotation": [90, 0, 0]})";
    EXPECT_NEAR(fromSrgbLevel(centrePixel(black + "," + wall).r) /
                    fromSrgbLevel(centrePixel(wall).r),
                std::exp(-0.6), 0.015);
}

TEST_F(NatureDrawing, AVolumeShadesItselfAndGlowsInTheDark) {
    const model::DocumentPtr lit = scene(
        puff + R"(}, {"id": "l", "kind": "light", "type": "directional", "rotation": [0, 90, 0]})",
        R"("studio_light": 0, "background": [0, 0, 0, 1])");
    const image::Image shaded = renderScene(with(lit, "e.density=6"));
    EXPECT_GT(fromSrgbLevel(shaded.at(42, 32).r), 3 * fromSrgbLevel(shaded.at(21, 32).r));
    const image::Image even = renderScene(withAll(lit, {"e.density=6", "e.self_shadow=0"}));
    EXPECT_NEAR(even.at(42, 32).r, even.at(21, 32).r, 1);

    // Colour above white is emitted, and some of the emission is absorbed on its way out.
    const model::DocumentPtr dark = with(lit, "l.intensity=0");
    EXPECT_EQ(renderScene(dark).at(32, 32).r, 0);
    EXPECT_NEAR(fromSrgbLevel(renderScene(with(dark, "e.brightness=2")).at(32, 32).r),
                1 - std::exp(-1.2), 0.02);
}

TEST(Blobs, TwoMergeSmoothly) {
    const auto pairAt = [](double gap) {
        return frameAt(
            scene(fmt::format(
                R"({{"id": "e", "kind": "emitter", "draw": "blobs", "blob_detail": 16, "size": 1, "speed": 0, "rate": 1, "lifetime": 9,
            "bursts": [{{"count": 1}}], "cap": 2, "tracks": {{"position.x": {{"keys": [{{"time": 0, "value": 0}}, {{"time": 0.2, "value": {}}}]}}}}}})",
                gap)),
            1.5);
    };
    const double ball = std::numbers::pi / 6;
    EXPECT_NEAR(enclosedVolumeOf(pairAt(3)), 2 * ball, 0.05 * ball);

    double before = enclosedVolumeOf(pairAt(1.6));
    for (int hundredths = 158; hundredths >= 40; hundredths -= 2) {
        const double gap = hundredths / 100.0;
        const sim::Frame frame = pairAt(gap);
        const double volume = enclosedVolumeOf(frame);
        EXPECT_NEAR(volume, std::exchange(before, volume), 0.03 * ball) << gap;

        // Each blob contributes half the iso-level at the neck, which has no crease.
        const double neckSquared = 1 - std::cbrt(27.0 / 128) - gap * gap / 4;
        const sim::Surface& skin = frame.find("e")->surfaces.at(0);
        const std::optional<double> hit =
            geometry::intersectMesh({{gap / 2, 2, 0.001}, {0, -1, 0}}, *skin.mesh, skin.world);
        if (std::abs(neckSquared) > 0.02) {
            EXPECT_NEAR(2 - hit.value_or(2), std::sqrt(std::max(neckSquared, 0.0)), 0.025) << gap;
        }
    }
}

TEST_F(NatureDrawing, WaterReflectsMoreAtAGrazingAngleAndMirrorsMeshes) {
    const model::DocumentPtr pond = scene(
        R"({"id": "e", "kind": "water", "width": 90, "depth": 90, "points": 4, "color": [0, 0, 0, 1], "sky": [0, 1, 0, 1]},
        {"id": "s", "kind": "shape", "color": [1, 0, 0, 1], "position": [1, 1, 0]})");
    const auto seenFrom = [&](double degrees) {
        renderView.camera.orientation = geometry::fromEulerDegrees({-degrees, 0, 0});
        renderView.camera.position = renderView.camera.orientation * glm::dvec3(0, 0, 10);
        return renderScene(pond);
    };
    EXPECT_LT(fromSrgbLevel(seenFrom(80).at(10, 32).g), 0.04);
    const image::Image low = seenFrom(8);
    const double schlick = 0.03 + 0.97 * std::pow(1 - std::sin(glm::radians(8.0)), 5);
    EXPECT_NEAR(fromSrgbLevel(low.at(16, 48).g), schlick, 0.03);
    EXPECT_NEAR(fromSrgbLevel(low.at(48, 48).r) / fromSrgbLevel(low.at(48, 16).r), schlick, 0.03);
    EXPECT_LT(low.at(48, 48).g, 10);
}

TEST_F(NatureDrawing, EachPatternTexturesShapesAndSpritesAndAnimates) {
    for (const char* form : {"marble", "wood", "cloud", "flame"}) {
        for (
            const char* painted :
            {R"("kind": "shape", "extent": [4, 4, 1])",
             R"("kind": "emitter", "sprite": "square", "size": 4, "speed": 0, "bursts": [{"count": 1}])"}) {
            const model::DocumentPtr document =
                scene(fmt::format(R"({{"id": "e", "pattern": "p", {}}},
                {{"id": "p", "kind": "pattern", "form": "{}", "speed": 1, "dark": [0, 0, 1, 1], "pale": [1, 0, 0, 1]}})",
                                  painted, form));
            const image::Image image = renderScene(document);
            const auto reds = std::ranges::count_if(
                image.pixels, [](const auto& pixel) { return pixel.r > pixel.b; });
            EXPECT_THAT(reds, testing::AllOf(testing::Gt(100), testing::Lt(64 * 64 - 100)))
                << form << painted;
            EXPECT_NE(renderScene(document, 1).pixels, image.pixels) << form << painted;
            EXPECT_NE(renderScene(with(document, "p.octaves=1")).pixels, image.pixels)
                << form << painted;
        }
    }
}

} // namespace
} // namespace ember::test
