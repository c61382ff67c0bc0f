#include "io/assets/asset_loader.h"
#include "io/assets/image_file.h"
#include "io/video/ffmpeg.h"
#include "tests/support/scenes.h"

#include <fmt/format.h>

namespace ember::test {
namespace {

/// The three frames are pure red, green and blue, each half transparent.
glm::u8vec4 frameColor(int frame) {
    glm::u8vec4 color(0, 0, 0, 128);
    color[frame] = 255;
    return color;
}

class FlipbookFiles : public testing::Test {
protected:
    void SetUp() override {
        for (int frame = 0; frame < 3; ++frame)
            ASSERT_TRUE(io::savePng({32, 16, std::vector(512, frameColor(frame))},
                                    scratch.path(fmt::format("püff.{}.png", 9 + frame))));
    }

    model::DocumentPtr sceneWithTexture(const std::string& name) const {
        return with(scene(R"({"id": "e", "kind": "emitter"})"), "e.sprite=" + scratch.path(name));
    }

    void expectThreeFrames(const std::string& name, double tolerance) const {
        const image::Flipbook flipbook = particlesAt(sceneWithTexture(name), 0).material.texture;
        ASSERT_EQ(flipbook.frames, 3) << name;
        EXPECT_EQ(flipbook.frameSize(), glm::dvec2(32, 16));
        for (int frame = 0; frame < 3; ++frame)
            EXPECT_TRUE(isNear(glm::dvec4(flipbook.sheet->at(frame % flipbook.columns * 32 + 9,
                                                             frame / flipbook.columns * 16 + 9)),
                               frameColor(frame), tolerance))
                << name;
    }

    ScratchDir scratch;
};

TEST_F(FlipbookFiles, ASequencePlaysInOrderOfNumber) {
    expectThreeFrames("püff.####.png", 0);
}

TEST_F(FlipbookFiles, AVideoKeepsItsAlpha) {
    for (const auto& [name, codec] : {std::pair("-a; b.mov", "qtrle"), {"c.webm", "libvpx-vp9"}}) {
        const Result<std::string> made =
            io::runFfmpeg({"-start_number", "9", "-i", scratch.path("püff.%d.png"), "-c:v", codec,
                           scratch.path(name)},
                          60);
        ASSERT_TRUE(made) << made.error().describe();
        expectThreeFrames(name, 8);
    }
}

TEST_F(FlipbookFiles, ABadFrameOrVideoIsNamedAndAPlaceholderShown) {
    scratch.write("püff.10.png", "not a picture");
    scratch.write("broken.mp4", "not a video");
    EXPECT_THAT(authoring::findSceneWarnings(kinds::allAuthoring(), *sceneWithTexture("püff.#.png"))
                    .at(0)
                    .message,
                testing::HasSubstr("püff.10.png"));
    EXPECT_THAT(
        authoring::findSceneWarnings(kinds::allAuthoring(), *sceneWithTexture("broken.mp4"))
            .at(0)
            .message,
        testing::AllOf(testing::HasSubstr("broken.mp4"), testing::HasSubstr("placeholder")));
}

} // namespace
} // namespace ember::test
