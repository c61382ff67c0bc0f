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
            ASSERT_TRUE(savePng({32, 16, std::vector(512, frameColor(frame))},
                                scratch.path(fmt::format("püff.{}.png", 9 + frame))));
    }

    DocumentPtr showing(const std::string& name) const {
        return with(scene(R"({"id": "e", "kind": "emitter"})"), "e.sprite=" + scratch.path(name));
    }

    void expectThreeFrames(const std::string& name, double tolerance) const {
        const Flipbook book = particlesAt(showing(name), 0).material.picture;
        ASSERT_EQ(book.frames, 3) << name;
        EXPECT_EQ(book.frameSize(), glm::dvec2(32, 16));
        for (int frame = 0; frame < 3; ++frame)
            EXPECT_TRUE(isNear(glm::dvec4(book.sheet->at(frame % book.columns * 32 + 9,
                                                         frame / book.columns * 16 + 9)),
                               frameColor(frame), tolerance))
                << name;
    }

    Scratch scratch;
};

TEST_F(FlipbookFiles, ASequencePlaysInOrderOfNumber) {
    expectThreeFrames("püff.####.png", 0);
}

TEST_F(FlipbookFiles, AVideoKeepsItsAlpha) {
    for (const auto& [name, codec] : {std::pair("-a; b.mov", "qtrle"), {"c.webm", "libvpx-vp9"}}) {
        const Result<std::string> made =
            runFfmpeg({"-start_number", "9", "-i", scratch.path("püff.%d.png"), "-c:v", codec,
                       scratch.path(name)},
                      60);
        ASSERT_TRUE(made) << made.error().describe();
        expectThreeFrames(name, 8);
    }
}

TEST_F(FlipbookFiles, ABadFrameOrVideoIsNamedAndAPlaceholderShown) {
    scratch.write("püff.10.png", "not a picture");
    scratch.write("broken.mp4", "not a video");
    EXPECT_THAT(findWarnings(allAuthoring(), *showing("püff.#.png")).at(0).cause,
                testing::HasSubstr("püff.10.png"));
    EXPECT_THAT(
        findWarnings(allAuthoring(), *showing("broken.mp4")).at(0).cause,
        testing::AllOf(testing::HasSubstr("broken.mp4"), testing::HasSubstr("placeholder")));
}

} // namespace
} // namespace ember::test
