#include "io/assets/font_file.h"
#include "io/assets/sound_file.h"
#include "io/assets/text_runs.h"
#include "tests/support/exports.h"

#include <fmt/format.h>

#include <numbers>

namespace ember::test {
namespace {

/// The stereo downmix of a 5.1 file with these constant levels, in the order L R C LFE Ls Rs.
glm::vec2 stereoLevelsOf(const std::string& extension, const std::array<double, 6>& levels) {
    const ScratchDir scratch;
    const std::string path = scratch.path("a." + extension);
    runFfmpegOrThrow({"-f", "lavfi", "-i",
                      fmt::format("aevalsrc={}:c=5.1:d=0.5:s=48000", fmt::join(levels, "|")),
                      path});
    const std::array<float, 2> heard = io::decodeSound(contentsOf(path))->sampleAt(toTicks(0.25));
    return {heard[0], heard[1]};
}

TEST(SurroundSound, EveryChannelIsMixedToItsSide) {
    constexpr float less = std::numbers::sqrt2_v<float> / 2;
    const std::array<glm::vec2, 6> gains{
        {{1, 0}, {0, 1}, {less, less}, {less, less}, {less, 0}, {0, less}}};
    for (const char* extension : {"wav", "flac", "ogg"}) {
        for (std::size_t channel = 0; channel < gains.size(); ++channel) {
            std::array<double, 6> levels{};
            levels.at(channel) = 0.5;
            EXPECT_TRUE(isNear(stereoLevelsOf(extension, levels), gains.at(channel) / 2.0F, 0.05))
                << extension << channel;
        }
    }
}

TEST(SurroundSound, ALoudMixIsAttenuatedAndNotClipped) {
    const glm::vec2 levels = stereoLevelsOf("wav", {0.9, 0, 0.9, 0, 0, 0});
    EXPECT_NEAR(levels.y / levels.x, 1 / (1 + std::numbers::sqrt2), 1e-3);
}

TEST(MixedDirectionText, IsDrawnInVisualOrderWithDigitsFromLeftToRight) {
    const auto runsOf = [](std::u32string_view text) {
        std::vector<std::pair<unsigned, hb_direction_t>> runs;
        for (const io::TextRun& run : io::splitIntoVisualRuns({text.begin(), text.end()}))
            runs.emplace_back(run.begin, run.direction);
        return runs;
    };
    using testing::Pair;
    EXPECT_THAT(runsOf(U"\u05e9\u05e0\u05d4 2027"),
                testing::ElementsAre(Pair(4, HB_DIRECTION_LTR), Pair(0, HB_DIRECTION_RTL)));
    EXPECT_THAT(runsOf(U"ab \u0645\u0631xy"),
                testing::ElementsAre(Pair(0, HB_DIRECTION_LTR), Pair(3, HB_DIRECTION_RTL),
                                     Pair(5, HB_DIRECTION_LTR)));
}

} // namespace
} // namespace ember::test
