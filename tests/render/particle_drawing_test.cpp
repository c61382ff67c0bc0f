#include "io/assets/image_file.h"
#include "render/data/draw_list.h"
#include "tests/render/rendering_fixture.h"

namespace ember::test {
namespace {

const std::string opaqueWhite = "[1, 1, 1, 1]";

model::DocumentPtr whiteSquare(const std::vector<std::string>& assignments) {
    return withAll(scene(sprite("e", opaqueWhite)), assignments);
}

/// The columns and rows that are at least half covered: left, top, right and bottom, exclusive.
glm::ivec4 coveredBox(const image::Image& image) {
    glm::ivec4 box(image.width, image.height, 0, 0);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            if (image.at(x, y).a > 127)
                box = {glm::min(glm::ivec2(box), {x, y}), std::max(box.z, x + 1),
                       std::max(box.w, y + 1)};
        }
    }
    return box;
}

TEST_F(Rendering, APointKeepsItsSizeInPixels) {
    renderView.camera.lens.orthographic = false;
    for (const char* place : {"e.position.z=5", "e.position.z=-50"})
        EXPECT_EQ(coveredBox(renderScene(whiteSquare({"e.draw=point", "e.point_size=8", place}))),
                  glm::ivec4(28, 28, 36, 36));
}

TEST_F(Rendering, AStretchedBillboardTrailsItsVelocityButNotPastItsBirth) {
    const model::DocumentPtr document = whiteSquare(
        {"e.draw=streak", "e.size=0.25", "e.streak_time=1", "e.speed=1", "e.direction=[1,0,0]"});
    EXPECT_EQ(coveredBox(renderScene(document, 1.5)), glm::ivec4(38, 30, 58, 34));
    EXPECT_EQ(coveredBox(renderScene(document, 0.5)), glm::ivec4(30, 30, 42, 34));
}

TEST_F(Rendering, BillboardsFaceTheCameraLockToAnAxisOrStayOriented) {
    // Tilted 60° towards the camera, the emitter's Y axis shows half its length and its Z axis 87%.
    const auto boxOf = [&](const std::string& facing) {
        return coveredBox(renderScene(whiteSquare({"e.rotation.x=60", "e.facing=" + facing})));
    };
    EXPECT_EQ(boxOf("camera"), glm::ivec4(16, 16, 48, 48));
    EXPECT_EQ(boxOf("axis"), glm::ivec4(16, 24, 48, 40));
    EXPECT_EQ(boxOf("flat"), glm::ivec4(16, 18, 48, 46));
}

TEST_F(Rendering, SpritesAndMeshesSpin) {
    const model::DocumentPtr bar = whiteSquare({"e.size=1", "e.tallness=3", "e.spin=90"});
    EXPECT_EQ(coveredBox(renderScene(bar)), glm::ivec4(24, 8, 40, 56));
    EXPECT_EQ(coveredBox(renderScene(bar, 1)), glm::ivec4(8, 24, 56, 40));

    // After an eighth of a turn a cube shows its diagonal, which is 22.6 pixels long.
    const model::DocumentPtr cube = withAll(bar, {"e.draw=mesh", "e.model=box", "e.facing=axis"});
    EXPECT_EQ(coveredBox(renderScene(cube)), glm::ivec4(24, 8, 40, 56));
    EXPECT_EQ(coveredBox(renderScene(cube, 0.5)), glm::ivec4(21, 8, 43, 56));
}

TEST_F(Rendering, AParticleTrailCoversItsParticlesPath) {
    const model::DocumentPtr document = whiteSquare(
        {"e.size=0.25", "e.speed=1", "e.direction=[1,0,0]", "e.trail=wake", "e.trail_time=1",
         "e.width_along_trail=1", "e.trail_sprite=square", "e.draw=none"});
    EXPECT_EQ(coveredBox(renderScene(document, 1.5)), glm::ivec4(40, 30, 56, 34));
}

TEST_F(Rendering, FlipbookFramesDissolveOrCut) {
    const ScratchDir scratch;
    ASSERT_TRUE(
        io::savePng({2, 1, {{255, 0, 0, 255}, {0, 0, 255, 255}}}, scratch.path("sheet.png")));
    const model::DocumentPtr document =
        whiteSquare({"e.sprite=" + scratch.path("sheet.png"), "e.columns=2", "e.lifetime=2"});
    EXPECT_TRUE(isNear(glm::dvec4(renderScene(document, 0.5).at(46, 32)),
                       {toSrgbLevel(0.75), 0, toSrgbLevel(0.25), 255}, 1.5));

    const model::DocumentPtr cutting = with(document, "e.blend_frames=false");
    EXPECT_EQ(renderScene(cutting, 0.9).at(46, 32), glm::u8vec4(255, 0, 0, 255));
    EXPECT_EQ(renderScene(cutting, 1.1).at(17, 32), glm::u8vec4(0, 0, 255, 255));
}

TEST_F(Rendering, EveryBlendModeIsSortedByDepth) {
    const std::string filter = R"("blend": "multiply")";
    const std::string white = R"("background": [1, 1, 1, 1])";
    const std::string glow = sprite("glow", "[0, 1, 0, 0.25]", 0, R"("blend": "add")");
    EXPECT_TRUE(isNear(centrePixel(glow + ',' + sprite("f", "[1, 0, 0, 1]", -1, filter), white),
                       {255, toSrgbLevel(0.25), 0, 255}, 1));
    EXPECT_TRUE(isNear(centrePixel(glow + ',' + sprite("f", "[1, 0, 0, 0.5]", 1, filter), white),
                       {255, toSrgbLevel(1.25 / 2), toSrgbLevel(0.5), 255}, 1));
}

TEST_F(Rendering, APremultipliedImageIsNotMultipliedAgain) {
    const ScratchDir scratch;
    ASSERT_TRUE(io::savePng({1, 1, {{128, 128, 128, 128}}}, scratch.path("veil.png")));
    const model::DocumentPtr document =
        whiteSquare({"e.sprite=" + scratch.path("veil.png"), "e.blend=premultiplied"});
    EXPECT_TRUE(isNear(glm::dvec4(renderScene(document).at(32, 32)), {255, 255, 255, 128}, 1.5));
}

TEST_F(Rendering, ASoftParticleFadesNearAnOpaqueSurface) {
    const std::string wall =
        R"(, {"id": "w", "kind": "shape", "shape": "plane", "rotation": [90, 0, 0], "color": [0, 0, 0, 1]})";
    for (const bool orthographic : {true, false}) {
        renderView.camera.lens.orthographic = orthographic;
        EXPECT_NEAR(centrePixel(sprite("e", opaqueWhite, 0.5, R"("softness": 1)") + wall).r,
                    toSrgbLevel(0.5), 2);
        EXPECT_EQ(centrePixel(sprite("e", opaqueWhite, 1.5, R"("softness": 1)") + wall).r, 255);
    }
}

TEST_F(Rendering, DistortionRefractsTheBackgroundAndAddsNoColour) {
    const model::DocumentPtr haze = scene(sprite("behind", opaqueWhite, -1) + ',' +
                                          sprite("e", opaqueWhite, 0, R"("blend": "haze")"));
    const model::DocumentPtr bent =
        withAll(haze, {"e.sprite=soft", "e.size=3.5", "e.distortion=0.5"});
    EXPECT_NE(coveredBox(renderScene(bent)), glm::ivec4(16, 16, 48, 48));
    EXPECT_EQ(renderScene(bent).at(32, 32), glm::u8vec4(255));
    EXPECT_EQ(coveredBox(renderScene(with(bent, "e.distortion=0"))), glm::ivec4(16, 16, 48, 48));
    EXPECT_EQ(renderScene(with(bent, "behind.visible=false")).pixels,
              renderScene(scene("")).pixels);
}

TEST_F(Rendering, OnlyLightAboveTheThresholdBlooms) {
    const model::DocumentPtr lamp = whiteSquare({"e.size=0.5", "scene.bloom=1"});
    EXPECT_EQ(renderScene(lamp).at(40, 32).a, 0);
    const image::Image glowing = renderScene(with(lamp, "e.brightness=4"));
    EXPECT_GT(glowing.at(38, 32).a, glowing.at(44, 32).a);
    EXPECT_GT(glowing.at(44, 32).a, 0);
}

TEST_F(Rendering, ExposureAndToneMapFollowTheirFormulas) {
    const model::DocumentPtr bright = whiteSquare({"e.brightness=4", "scene.exposure=-3"});
    EXPECT_NEAR(renderScene(bright).at(32, 32).r, toSrgbLevel(0.5), 1);
    EXPECT_NEAR(
        renderScene(withAll(bright, {"scene.exposure=-1", "scene.tone_map=soft"})).at(32, 32).r,
        toSrgbLevel(1 - std::exp(-2)), 1);
}

/// A white wall that faces the camera, a light, and an optional shadow caster off to the right.
model::DocumentPtr litWall(const std::string& blocker) {
    return scene(
        R"({"id": "w", "kind": "shape", "shape": "plane", "rotation": [90, 0, 0], "extent": [9, 0, 9], "color": [1, 1, 1, 1]},
        {"id": "l", "kind": "light", "position": [2, 0, 2], "rotation": [0, 45, 0]}, )" +
            blocker,
        R"("studio_light": 0)");
}

TEST_F(Rendering, LightFallsOffByLambertAndTheInverseSquareAndIsBlocked) {
    const model::DocumentPtr lamp = litWall(
        R"({"id": "b", "kind": "shape", "shape": "sphere", "radius": 0.3, "position": [1, 0, 1]})");
    const model::DocumentPtr sun = with(lamp, "l.type=directional");
    for (const char* clear : {"b.visible=false", "b.casts_shadow=false", "l.shadows=false"}) {
        EXPECT_NEAR(renderScene(with(lamp, clear)).at(32, 32).r, toSrgbLevel(std::sqrt(0.5) / 8),
                    2);
        EXPECT_NEAR(renderScene(with(sun, clear)).at(32, 32).r, toSrgbLevel(std::sqrt(0.5)), 1);
    }
    EXPECT_EQ(renderScene(lamp).at(32, 32).r, 0);
    EXPECT_EQ(renderScene(sun).at(32, 32).r, 0);
    EXPECT_NEAR(renderScene(sun).at(32, 8).r, toSrgbLevel(std::sqrt(0.5)), 1);
}

TEST_F(Rendering, APointLightCastsShadowsInEveryDirection) {
    for (int side = 0; side < 6; ++side) {
        glm::dvec3 way(0.2, 0.1, 0.15);
        way[side / 2] = side % 2 == 0 ? 1 : -1;
        const auto at = [&](double distance) {
            return fmt::format("[{}, {}, {}]", way.x * distance, way.y * distance,
                               way.z * distance);
        };
        const model::DocumentPtr document = withAll(
            scene(
                sprite("e", opaqueWhite, 0, R"("lit": true)") +
                    R"(, {"id": "l", "kind": "light", "intensity": 90}, {"id": "b", "kind": "shape", "shape": "sphere", "radius": 0.2})",
                R"("studio_light": 0)"),
            {"e.size=0.25", "l.position=" + at(9), "b.position=" + at(7)});
        renderView.camera = {2.0 * way, curves::lookRotation(-glm::normalize(way), {0, 1, 0}),
                             renderView.camera.lens};
        EXPECT_EQ(renderScene(document).at(32, 32).r, 0) << side;
        EXPECT_GT(renderScene(with(document, "b.visible=false")).at(32, 32).r, 200) << side;
    }
}

TEST_F(Rendering, ATranslucentBillboardCastsAPartialShadow) {
    const model::DocumentPtr smoke =
        withAll(litWall(sprite("e", "[1, 1, 1, 0.5]", 1, R"("casts_shadow": true)")),
                {"l.type=directional", "e.position.x=1", "e.size=0.6"});
    EXPECT_NEAR(renderScene(smoke).at(32, 32).r, toSrgbLevel(0.5 * std::sqrt(0.5)), 2);
}

TEST_F(Rendering, PointSpritesMatchQuadsUpToTheScreenEdges) {
    const std::string swarm =
        R"({"id": "e", "kind": "emitter", "shape": "box", "extent": [9, 9, 2], "speed": 0, "sprite": "smoke", "tallness": 1.4,
        "size": {"min": 0.01, "max": 0.9}, "spin": {"min": 0, "max": 360}, "blend": "alpha", "bursts": [{"count": 200}]})";

    // One large billboard, even a transparent one, turns off point sprites for all of them.
    for (const bool isFlat : {true, false}) {
        renderView.camera.lens.orthographic = isFlat;
        const image::Image points = renderScene(scene(swarm), 0.5);
        const image::Image quads = renderScene(
            with(scene(swarm + "," + sprite("large", "[0, 0, 0, 0]")), "large.size=9"), 0.5);
        // The corners of a quad are rounded, which now and then moves an edge past a pixel.
        int covered = 0;
        int unlike = 0;
        for (std::size_t i = 0; i < quads.pixels.size(); ++i) {
            covered += quads.pixels[i].a > 20 ? 1 : 0;
            unlike += std::abs(points.pixels[i].a - quads.pixels[i].a) > 3 ? 1 : 0;
        }
        EXPECT_GT(covered, 400);
        EXPECT_LT(unlike, covered / 200);
    }
}

TEST_F(Rendering, DecimationKeepsTheTrailsOfSurvivingParticles) {
    const sim::Frame frame = frameAt(
        scene(
            R"({"id": "e", "kind": "emitter", "shape": "box", "trail": "strand", "bursts": [{"count": 2000}]})"),
        0);
    renderView.quality.maxInstances = 4000;
    const render::DrawList list(frame, renderView);
    const sim::InstanceBatch& kept = *list.billboards.batches.at(0);
    const sim::Ribbons& trails = *list.billboards.ribbons.at(0);
    ASSERT_THAT(kept.count(), testing::AllOf(testing::Gt(100U), testing::Lt(1000U)));
    ASSERT_EQ(trails.ends.size(), kept.count());
    for (std::size_t i = 1; i < kept.count(); ++i)
        EXPECT_EQ(trails.points[trails.ends[i - 1]].position, kept.positions[i]);
}

TEST_F(Rendering, PreviewQualityDrawsAStableSubsetAtALowerResolution) {
    const sim::Frame frame = frameAt(
        scene(
            R"({"id": "e", "kind": "emitter", "shape": "box", "speed": 0, "bursts": [{"count": 8000}]})"),
        0);
    const auto idsWith = [&](std::size_t most) {
        renderView.quality.maxInstances = most;
        const render::DrawList list(frame, renderView);
        const Buffer<std::uint64_t>& ids = list.billboards.batches.at(0)->ids;
        return std::set(ids.begin(), ids.end());
    };
    EXPECT_EQ(idsWith(render::PreviewQuality().maxInstances).size(), 8000U);
    EXPECT_NEAR(static_cast<double>(idsWith(2500).size()), 2000, 4 * std::sqrt(8000 * 3.0 / 16));
    EXPECT_TRUE(std::ranges::includes(idsWith(2500), idsWith(600)));

    renderView.quality = {0.25};
    const image::Image rough = renderScene(scene(sprite("e", "[1, 0, 0, 1]")));
    EXPECT_EQ(rough.width, 16);
    EXPECT_EQ(coveredBox(rough), glm::ivec4(4, 4, 12, 12));
}

} // namespace
} // namespace ember::test
