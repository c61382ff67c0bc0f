#include "io/assets/image_file.h"
#include "sim/camera_framing.h"
#include "tests/render/rendering_fixture.h"

#include <atomic>
#include <thread>

namespace ember::test {
namespace {

TEST_F(Rendering, AHalfTransparentWhiteSpriteKeepsItsColour) {
    const image::Image image = renderScene(scene(sprite("e", "[1, 1, 1, 0.5]")));
    EXPECT_TRUE(isNear(glm::dvec4(image.at(32, 32)), {255, 255, 255, 128}, 1));
    EXPECT_EQ(std::count(image.pixels.begin(), image.pixels.end(), glm::u8vec4(0)),
              64 * 64 - 32 * 32);
}

TEST_F(Rendering, BlendsInLinearLight) {
    const double half = toSrgbLevel(0.5);
    EXPECT_TRUE(isNear(centrePixel(sprite("e", "[1, 1, 1, 0.5]"), R"("background": [0, 0, 0, 1])"),
                       {half, half, half, 255}, 1));
    EXPECT_TRUE(
        isNear(centrePixel("", R"("background": [0.2, 0.4, 0.6, 0.8])"), {51, 102, 153, 204}, 0));
}

TEST_F(Rendering, AdditiveSpritesAddLightAndShowOnTransparency) {
    const std::string glow = sprite("a", "[1, 0, 0, 0.2]", 0, R"("blend": "add")") + ',' +
                             sprite("b", "[1, 0, 0, 0.3]", 1, R"("blend": "add")");
    EXPECT_TRUE(isNear(centrePixel(glow, R"("background": [0, 0, 1, 1])"),
                       {toSrgbLevel(0.5), 0, 255, 255}, 1));
    EXPECT_TRUE(isNear(centrePixel(glow), {255, 0, 0, 128}, 1));
}

TEST_F(Rendering, SortsAcrossEmittersAndTranslucentShapes) {
    const std::string red = sprite("red", "[1, 0, 0, 0.5]", 1);
    const std::string green = sprite("green", "[0, 1, 0, 1]", -1);
    const std::string veil =
        R"({"id": "veil", "kind": "shape", "shape": "plane", "rotation": [90, 0, 0], "color": [0, 0, 0, 0.5]})";
    EXPECT_TRUE(
        isNear(centrePixel(red + ',' + green), {toSrgbLevel(0.5), toSrgbLevel(0.5), 0, 255}, 1));
    EXPECT_EQ(centrePixel(green + ',' + red), centrePixel(red + ',' + green));
    EXPECT_TRUE(isNear(centrePixel(veil + ',' + red + ',' + green),
                       {toSrgbLevel(0.5), toSrgbLevel(0.25), 0, 255}, 1));
}

TEST_F(Rendering, SortBiasReordersBillboardsButNotOpaqueSurfaces) {
    const std::string red = sprite("red", "[1, 0, 0, 0.5]", 1) + ',';
    const auto green = [](const std::string& metres) {
        return sprite("green", "[0, 1, 0, 1]", -1, R"("bring_forward": )" + metres);
    };
    const std::string wall =
        R"({"id": "wall", "kind": "shape", "shape": "plane", "rotation": [90, 0, 0], "color": [0, 0, 0, 1]},)";
    EXPECT_TRUE(
        isNear(centrePixel(red + green("1.9")), {toSrgbLevel(0.5), toSrgbLevel(0.5), 0, 255}, 1));
    EXPECT_TRUE(isNear(centrePixel(red + green("2.1")), {0, 255, 0, 255}, 1));
    EXPECT_EQ(centrePixel(wall + green("2.1")).g, 0);
}

TEST_F(Rendering, ShapesAreLitAndHideWhatIsBehind) {
    const image::Image image = renderScene(scene(
        sprite("e", "[0, 1, 0, 1]", -3) +
        R"(, {"id": "s", "kind": "shape", "shape": "sphere", "radius": 1, "color": [1, 0, 0, 1]})"));
    EXPECT_EQ(image.at(32, 32).g, 0);
    EXPECT_EQ(image.at(17, 17), glm::u8vec4(0, 255, 0, 255));
    EXPECT_GT(image.at(32, 20).r, image.at(32, 44).r + 50);
}

TEST_F(Rendering, PerspectiveFollowsTheFieldOfView) {
    // At 90°, two metres span half the image from two metres away.
    const model::DocumentPtr document =
        scene(sprite("e", "[1, 1, 1, 1]") +
                  R"(, {"id": "c", "kind": "camera", "position": [0, 0, 2], "fov": 90})",
              R"("camera": "c")");
    renderView.camera = sim::cameraView(*document, 0).value();
    const image::Image image = renderScene(document);
    EXPECT_EQ(std::count(image.pixels.begin(), image.pixels.end(), glm::u8vec4(255)), 32 * 32);
}

TEST_F(Rendering, ATexturedBillboardIsUprightAndKeepsItsAspectRatio) {
    const ScratchDir scratch;
    image::Image flag{32, 16, std::vector<glm::u8vec4>(512, {0, 0, 255, 255})};
    for (int row = 0; row < 8; ++row)
        std::fill_n(flag.pixels.begin() + row * 32L, 16, glm::u8vec4(200, 100, 0, 255));
    ASSERT_TRUE(io::savePng(flag, scratch.path("flag.png")));

    const image::Image image = renderScene(
        with(scene(sprite("e", "[1, 1, 1, 1]")), "e.sprite=" + scratch.path("flag.png")));
    EXPECT_EQ(image.at(20, 26), glm::u8vec4(200, 100, 0, 255));
    EXPECT_EQ(image.at(20, 38), glm::u8vec4(0, 0, 255, 255));
    EXPECT_EQ(image.at(20, 20).a, 0);
}

TEST_F(Rendering, HiddenObjectsHideTheirChildren) {
    EXPECT_EQ(centrePixel(R"({"id": "p", "kind": "group", "visible": false}, )" +
                          sprite("e", "[1, 1, 1, 1]", 0, R"("parent": "p")"))
                  .a,
              0);
}

TEST_F(Rendering, TheGridIsDrawnOnlyWhenAskedFor) {
    EXPECT_EQ(renderScene(scene("")).at(10, 32).a, 0);
    renderView.showsGrid = true;
    const glm::u8vec4 onTheXAxis = renderScene(scene("")).at(10, 32);
    EXPECT_GT(onTheXAxis.r, onTheXAxis.b + 50);
}

TEST_F(Rendering, ExposureLeavesTheGridAsItIs) {
    renderView.showsGrid = true;
    const glm::u8vec4 plain = renderScene(scene("")).at(10, 32);
    for (const char* exposure : {R"("exposure": -3)", R"("exposure": 3)"}) {
        const glm::u8vec4 exposed = renderScene(scene("", exposure)).at(10, 32);
        for (int channel = 0; channel < 4; ++channel)
            EXPECT_NEAR(exposed[channel], plain[channel], 1) << exposure;
    }
}

TEST_F(Rendering, TheFittedViewContainsMovingContent) {
    const model::DocumentPtr document = scene(
        R"({"id": "s", "kind": "shape", "tracks": {"position.x": {"keys": [{"time": 0, "value": 90}, {"time": 5, "value": 99}]}}})");
    sim::SeekableSimulation simulation(document);
    renderView.camera = sim::fitViewToScene(simulation, 1, [] { return false; }).value();
    for (const char* place : {"s.position.x=90", "s.position.x=99"}) {
        const image::Image image = renderScene(with(document, place));
        EXPECT_GT(std::count_if(image.pixels.begin(), image.pixels.end(),
                                [](glm::u8vec4 pixel) { return pixel.a == 255; }),
                  16);
        EXPECT_EQ(image.at(0, 32).a + image.at(63, 32).a, 0);
    }
}

/// Draws on several threads, as the viewport, thumbnails and exports do. The view's callback runs
/// in the middle of drawing.
TEST_F(Rendering, OnlyOneThreadDrawsAtATime) {
    const sim::Frame frame = frameAt(scene(sprite("e", "[1, 0, 0, 1]")), 0);
    const image::Image alone = renderFrame(frame);
    std::atomic<int> drawing = 0;
    std::atomic<int> timesAlone = 0;
    renderView.isCancelled = [&] {
        timesAlone += ++drawing == 1 ? 1 : 0;
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
        --drawing;
        return false;
    };

    std::vector<std::jthread> threads(3);
    for (std::jthread& thread : threads) {
        thread = std::jthread([&] {
            const auto context = render::HeadlessContext::create();
            render::Renderer renderer;
            for (int i = 0; i < 10; ++i) {
                const Result<image::Image> image = renderer.capture(frame, renderView);
                EXPECT_TRUE(image && image->pixels == alone.pixels);
            }
        });
    }
    threads.clear();
    EXPECT_EQ(timesAlone, 3 * 10);
}

} // namespace
} // namespace ember::test
