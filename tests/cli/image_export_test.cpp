#include "export/outputs.h"
#include "sim/frame_pool.h"
#include "tests/render/rendering_fixture.h"
#include "tests/support/exports.h"

#include <ImfRgbaFile.h>

#include <filesystem>

namespace ember::test {
namespace {

class Pictures : public testing::Test {
protected:
    /// Writes a scene that is 64 × 64 pixels and four metres across.
    std::string orthographicScene(const std::string& objects, const std::string& more = {}) {
        return scratch.write("flat.ember.json",
                             sceneText(orthographicCamera + ',' + objects,
                                       R"("camera": "c", "width": 64, "height": 64)" + more));
    }

    image::Raster rendered(const ArgList& words) {
        runEmberlineOrThrow(ArgList{"render", "-o", scratch.path("out.png")} + words);
        return loadRaster(scratch.path("out.png"));
    }

    ScratchDir scratch;
};

/// Fire presets, which use bloom, tone mapping, distortion and lit smoke.
class Fire : public Pictures, public testing::WithParamInterface<const char*> {
protected:
    image::Raster fire(const ArgList& words) {
        return rendered(ArgList{presetFile(GetParam()), "--frames", "50", "--size", "200x200",
                                "--only", "flames", "--only", "smoke", "--only", "embers"} +
                        words);
    }
    image::Raster renderDirectlyOn(int grey) {
        return fire({"--set", fmt::format("scene.background=[{0},{0},{0},1]", grey)});
    }
};

TEST_F(Pictures, AnImageInTilesIsAsSymmetricalAsItsScene) {
    // Tiles meet 2,048 pixels from the top left, which is not a line of symmetry.
    const std::string file =
        orthographicScene(sprite("glow", "[1, 0.5, 0.1, 1]", 0, R"("brightness": 6)"),
                          R"(, "bloom": 1, "vignette": 1, "background": [0.2, 0.2, 0.3, 1])");
    for (const ArgList& words :
         {ArgList{"--size", "3200x3200"}, ArgList{"--size", "1600x1600", "--supersample", "2"}}) {
        const image::Raster large = rendered(ArgList{file} + words);
        const int last = large.size.x - 1;
        EXPECT_GT(pixelOf(large, last / 5, last / 2).r, pixelOf(large, last / 50, last / 2).r + 20);
        for (int i = 0; i <= last; ++i) {
            ASSERT_TRUE(isNear(pixelOf(large, i, last / 5), pixelOf(large, last - i, last / 5), 3))
                << i;
            ASSERT_TRUE(isNear(pixelOf(large, last / 5, i), pixelOf(large, last / 5, last - i), 3))
                << i;
        }
    }
}

TEST_P(Fire, PremultipliedMatchesADirectRenderOnBlackAndOnWhite) {
    const image::Raster exported = fire({"--transparent", "--alpha", "premultiplied"});
    EXPECT_TRUE(std::ranges::any_of(pixelsOf(exported), [](const glm::u16vec4& pixel) {
        return pixel.r > 150 && pixel.a < 20;
    }));
    for (const int grey : {0, 1})
        EXPECT_LE(maxDifference(
                      compositeOverGrey(exported, {8, image::AlphaEncoding::Premultiplied}, grey),
                      renderDirectlyOn(grey)),
                  2)
            << "on " << grey;
}

TEST_P(Fire, PremultipliedInSixteenBitsIsWithinOneOnWhite) {
    const image::Raster exported = fire(
        {"--transparent", "--alpha", "premultiplied", "--bit-depth", "16", "--only", GetParam()});
    const image::Raster direct =
        fire({"--set", "scene.background=[1,1,1,1]", "--only", GetParam()});
    EXPECT_LE(
        maxDifference(compositeOverGrey(exported, {16, image::AlphaEncoding::Premultiplied}, 1),
                      direct),
        1);
}

TEST_P(Fire, EveryEncodingIsRightOnBlack) {
    const image::Raster direct = renderDirectlyOn(0);
    for (const auto& [words, encoding] : std::vector<std::pair<ArgList, image::PixelEncoding>>{
             {{}, {}},
             {{"--bit-depth", "16"}, {}},
             {{"--blend-space", "srgb"}, {.space = image::BlendSpace::Srgb}},
             {{"--blend-space", "srgb", "--alpha", "premultiplied"},
              {8, image::AlphaEncoding::Premultiplied, image::BlendSpace::Srgb}}})
        EXPECT_LE(
            maxDifference(compositeOverGrey(fire(words + ArgList{"--transparent"}), encoding, 0),
                          direct),
            1)
            << testing::PrintToString(words);
}

INSTANTIATE_TEST_SUITE_P(Presets, Fire, testing::Values("torch", "campfire"));

TEST_F(Pictures, GreySmokeForAnSrgbEngineIsRightOnWhiteToo) {
    const std::string file = orthographicScene(sprite("smoke", "[0.5, 0.5, 0.5, 0.4]"));
    const image::Raster smoke = compositeOverGrey(rendered({file, "--blend-space", "srgb"}),
                                                  {.space = image::BlendSpace::Srgb}, 1);
    EXPECT_NEAR(pixelOf(smoke, 32, 32).r, toSrgbLevel(0.214 * 0.4 + 0.6), 1);
}

TEST_F(Pictures, SixteenBitsKeepMorePrecisionThanEight) {
    const image::Raster deep =
        rendered({orthographicScene(R"({"id": "g", "kind": "group"})",
                                    R"(, "background": [0.501, 0.002, 1, 1])"),
                  "--bit-depth", "16"});
    EXPECT_TRUE(isNear(pixelOf(deep, 5, 5), glm::dvec4(0.501, 0.002, 1, 1) * 65'535.0, 1.5));
}

TEST_F(Pictures, OpenExrKeepsHdrColourWithZeroAlpha) {
    const std::string file =
        orthographicScene(sprite("glow", "[1, 0.5, 0, 1]", 0, R"("blend": "add", "brightness": 8)"),
                          R"(, "tone_map": "filmic")");
    const auto middleOf = [&](const ArgList& words) {
        runEmberlineOrThrow(ArgList{"render", file, "-o", scratch.path("glow.exr")} + words);
        Imf::RgbaInputFile exr(scratch.path("glow.exr").c_str());
        std::vector<Imf::Rgba> pixels(64UL * 64);
        exr.setFrameBuffer(pixels.data(), 1, 64);
        exr.readPixels(0, 63);
        const Imf::Rgba& middle = pixels[32 * 64 + 32];
        return glm::vec4(float{middle.r}, float{middle.g}, float{middle.b}, float{middle.a});
    };
    EXPECT_TRUE(isNear(middleOf({}), {8, 8 * 0.2140, 0, 0}, 0.01));
    EXPECT_TRUE(isNear(middleOf({"--alpha", "straight"}), {8, 8 * 0.2140, 0, 1}, 0.01));
}

TEST_F(Pictures, MotionBlurSmearsByTheShutterAngleAndKeepsTheLight) {
    // A square 8 pixels wide crosses the middle on frame 1, at 32 pixels a frame.
    const std::string file =
        orthographicScene(R"({"id": "e", "kind": "emitter", "position": [-2, 0, 0], "size": 0.5,
        "sprite": "square", "speed": 48, "direction": [1, 0, 0], "bursts": [{"count": 1}]})");
    const image::Raster blurred =
        rendered({file, "--frames", "1", "--shutter", "180", "--blur-samples", "64"});
    double cover = 0;
    for (int x = 0; x < 64; ++x) {
        const double expected = std::clamp(12 - std::abs(x + 0.5 - 32), 0.0, 8.0) / 16;
        EXPECT_NEAR(pixelOf(blurred, x, 32).a / 255, expected, 0.02) << x;
        cover += pixelOf(blurred, x, 32).a / 255;
    }
    EXPECT_NEAR(cover, 8, 0.1);
}

TEST_F(Pictures, SupersamplingGivesEdgesFractionalCoverage) {
    const std::string file = orthographicScene(sprite("square", "[1, 1, 1, 1]"));
    const ArgList shifted{file, "--set", fmt::format("square.position.x={}", 0.25 / 16)};
    EXPECT_EQ(pixelOf(rendered(shifted), 48, 32).a, 0);
    EXPECT_NEAR(pixelOf(rendered(shifted + ArgList{"--supersample", "4"}), 48, 32).a, 255 / 4.0, 1);
}

TEST_F(Pictures, AreWhatTheViewportsRendererDraws) {
    for (const char* toneMap : {"none", "filmic", "soft"}) {
        const std::string file = orthographicScene(
            sprite("glow", "[1, 0.5, 0.1, 0.6]", 0, R"("brightness": 3)") + ',' +
                sprite("tint", "[0.2, 1, 0.6, 1]", 1, R"("blend": "multiply", "angle": 45)"),
            fmt::format(
                R"(, "bloom": 0.5, "exposure": 0.5, "background": [0.6, 0.3, 0.9, 1], "tone_map": "{}")",
                toneMap));
        // With motion blur, the CPU finishes the image.
        const image::Raster exported =
            rendered({file, "--frames", "1", "--shutter", "1", "--blur-samples", "2"});

        const auto context = render::HeadlessContext::create();
        const sim::Frame frame = frameAt(sceneFile(file), 0);
        const image::Image seen =
            *render::Renderer().capture(frame, {frame.find("c")->view().value(), {64, 64}});
        EXPECT_LE(maxDifference(exported, image::Raster::fromImage(seen)), 1) << toneMap;
    }
}

TEST_F(Pictures, AFrameIsTheSameAloneInASequenceAndInAShard) {
    for (const char* extension : {".png", ".exr"}) {
        const auto render = [&](const std::string& name, const ArgList& words) {
            runEmberlineOrThrow(ArgList{"render", presetFile("campfire"), "--size", "48x48",
                                        "--shutter", "180", "--blur-samples", "3", "--set",
                                        "scene.fps=23.976", "-o", scratch.path(name + extension)} +
                                words);
        };
        render("alone", {"--frames", "7"});
        render("all/#", {"--frames", "3-8"});
        for (const char* shard : {"1/3", "2/3", "3/3"})
            render("shards/#", {"--frames", "3-8", "--shard", shard, "--threads", "1"});

        const auto bytesOf = [&](const std::string& name) {
            return contentsOf(scratch.path(name + extension));
        };
        EXPECT_EQ(bytesOf("alone"), bytesOf("all/7"));
        for (int frame = 3; frame <= 8; ++frame)
            EXPECT_EQ(bytesOf(fmt::format("shards/{}", frame)),
                      bytesOf(fmt::format("all/{}", frame)));
    }
}

TEST_F(Pictures, ARecycledFrameKeepsNothingOfTheOneBefore) {
    // Instances begin and end during the sequence, and there are enough objects to be recycled.
    std::string objects = R"({"id": "src", "kind": "group", "visible": false},
        {"id": "e", "kind": "emitter", "parent": "src", "rate": 60, "lifetime": 0.1, "size": 0.3, "trail": "wake"})";
    for (std::size_t i = 0; i < sim::FramePool::minKeptObjects; ++i)
        objects += fmt::format(
            R"(, {{"id": "fx{}", "kind": "effect", "source": "src", "start": {}, "duration": 0.1, "position": [{}, 0, 0]}})",
            i, static_cast<double>(i) / 100, static_cast<double>(i) / 20 - 1.6);
    const std::string file = orthographicScene(objects);
    runEmberlineOrThrow({"render", file, "--frames", "0-12", "-o", scratch.path("all/#.png")});
    runEmberlineOrThrow({"render", file, "--frames", "12", "-o", scratch.path("alone.png")});
    EXPECT_EQ(contentsOf(scratch.path("alone.png")), contentsOf(scratch.path("all/12.png")));
    EXPECT_NE(contentsOf(scratch.path("alone.png")), contentsOf(scratch.path("all/9.png")));
}

TEST_F(Pictures, AShardRendersOnlyItsFramesAndSkipExistingKeepsFiles) {
    const ArgList render{"render",   orthographicScene(sprite("e", "[1, 1, 1, 1]")),
                         "--frames", "0-5",
                         "-o",       scratch.path("out/#.png")};
    runEmberlineOrThrow(render + ArgList{"--shard", "0/4"});
    EXPECT_THAT(filesUnder(scratch.path("out")), testing::ElementsAre("0.png", "4.png"));

    backdate(scratch.path("out/4.png"));
    runEmberlineOrThrow(render + ArgList{"--skip-existing"});
    EXPECT_EQ(filesUnder(scratch.path("out")).size(), 6U);
    EXPECT_FALSE(wasRewritten(scratch.path("out/4.png")));
}

TEST_F(Pictures, MotionBlurKeepsToOneSideOfACameraCut) {
    // On frame 12, and a fifth of a frame before and after it.
    for (const char* cut : {"0.5", "0.492", "0.508"}) {
        for (const char* track : {"position.x", "height"}) {
            const std::string file = scratch.write(
                "cut.ember.json",
                sceneText(
                    fmt::format(
                        R"({{"id": "box", "kind": "shape"}}, {{"id": "c", "kind": "camera", "projection": "orthographic", "height": 2, "position": [0, 0, 9],
                "tracks": {{"{}": {{"keys": [{{"time": 0, "value": 1, "interpolation": "step"}}, {{"time": {}, "value": 4}}]}}}}}})",
                        track, cut),
                    R"("camera": "c")"));
            const ArgList render{"render", file, "--frames", "12", "--size", "64x16", "-o"};
            runEmberlineOrThrow(render + ArgList{scratch.path("sharp.png")});
            runEmberlineOrThrow(render + ArgList{scratch.path("blurred.png"), "--shutter", "360",
                                                 "--blur-samples", "8"});
            EXPECT_LE(maxDifference(loadRaster(scratch.path("sharp.png")),
                                    loadRaster(scratch.path("blurred.png"))),
                      1)
                << cut << ' ' << track;
        }
    }
}

TEST_F(Pictures, AreDrawnWithoutMultisamplingWhereThereIsNone) {
    const std::string file = orthographicScene(
        R"({"id": "box", "kind": "shape"}, {"id": "sun", "kind": "light", "position": [2, 3, 4], "shadows": true})");
    const ArgList softpipe{"GALLIUM_DRIVER=softpipe", "LIBGL_ALWAYS_SOFTWARE=1"};
    if (runEmberline({"--diagnose"}, softpipe).out.find("softpipe") == std::string::npos)
        GTEST_SKIP() << "Mesa's softpipe is not installed";
    runEmberlineOrThrow({"render", file, "-o", scratch.path("usual.png")});
    const ProcessResult outcome =
        runEmberline({"render", file, "-o", scratch.path("plain.png")}, softpipe);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_LT(meanDifference(loadRaster(scratch.path("usual.png")),
                             loadRaster(scratch.path("plain.png"))),
              1);
}

TEST_F(Pictures, ASceneThatCannotLoopIsNamedAndCanBeCrossFaded) {
    const std::string file =
        orthographicScene(R"({"id": "slider", "kind": "shape", "tracks": {"position.x":
        {"keys": [{"time": 0, "value": -1.5, "interpolation": "linear"}, {"time": 0.5, "value": 1.5}]}}})");
    const ArgList render{
        "render", file, "--frames", "0-7", "--loop", "-o", scratch.path("loop/#.png")};
    const ProcessResult refused = runEmberline(render);
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.err, testing::AllOf(testing::HasSubstr(R"(position.x of "slider")"),
                                            testing::HasSubstr("--cross-fade 2")));
    EXPECT_THAT(filesUnder(scratch.path("loop")), testing::IsEmpty());

    // The loop starts on frame 8, is an even mix of frames 10 and 2, and then plays unmixed.
    runEmberlineOrThrow(render + ArgList{"--cross-fade", "4"});
    EXPECT_EQ(
        maxDifference(loadRaster(scratch.path("loop/0.png")), rendered({file, "--frames", "8"})),
        0);
    EXPECT_EQ(
        maxDifference(loadRaster(scratch.path("loop/4.png")), rendered({file, "--frames", "4"})),
        0);
    for (const int x : {16, 48})
        EXPECT_NEAR(pixelOf(loadRaster(scratch.path("loop/2.png")), x, 32).a, 127.5, 1);
}

TEST_F(Pictures, ALightThatIsNotExportedCanStillSpoilALoop) {
    const std::string file =
        orthographicScene(R"({"id": "box", "kind": "shape"}, {"id": "lamp", "kind": "light",
        "tracks": {"intensity": {"keys": [{"time": 0, "value": 0}, {"time": 5, "value": 30}]}}})");
    EXPECT_THAT(
        runEmberline({"render", file, "--loop", "--only", "box", "-o", scratch.path("#.png")}).err,
        testing::HasSubstr(R"(intensity of "lamp")"));
}

TEST_F(Pictures, AFittedViewIsNeverFromUnderTheFloor) {
    const image::Raster seen = rendered(
        {orthographicScene(sprite("e", "[1, 0, 0, 1]") + R"(, {"id": "floor", "kind": "shape",
        "shape": "plane", "extent": [99, 0, 99], "position": [0, -1, 0]})"),
         "--fit", "--set", "c.rotation.x=40"});
    EXPECT_EQ(pixelOf(seen, 32, 32), glm::dvec4(255, 0, 0, 255));
}

TEST_F(Pictures, APresetInTheSceneRunsWithOptionsOnTop) {
    const std::string file =
        orthographicScene(sprite("e", "[1, 1, 1, 1]"), R"(, "exports": [{"name": "Tiny",
        "output": "tiny/#.png", "last_frame": 1, "width": 8, "height": 6, "bit_depth": "16"}])");
    runEmberlineOrThrow({"render", file, "--preset", "Tiny", "--frames", "2"});
    EXPECT_THAT(filesUnder(scratch.path("tiny")), testing::ElementsAre("2.png"));
    EXPECT_EQ(loadRaster(scratch.path("tiny/2.png")).size, glm::ivec2(8, 6));
    EXPECT_EQ(loadRaster(scratch.path("tiny/2.png")).bits, 16);
    EXPECT_THAT(runEmberline({"render", file, "--preset", "Tinny"}).err,
                testing::HasSubstr(R"(did you mean "Tiny"?)"));
}

TEST(Sequences, AHashInAFolderIsNotAFrameNumber) {
    const std::string folder =
        std::string("take#2") + static_cast<char>(std::filesystem::path::preferred_separator);
    EXPECT_FALSE(exports::isSequence(folder + "a.png"));
    EXPECT_TRUE(exports::isSequence(folder + "a.#.png"));
}

} // namespace
} // namespace ember::test
