#include "algo/audio/band_envelope.h"
#include "algo/audio/onsets.h"
#include "tests/support/sounds.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

namespace ember::test {
namespace {

double sineAt(double hertz, double seconds) {
    return std::sin(2 * std::numbers::pi * hertz * seconds);
}

TEST(BandEnvelope, GivesTheAmplitudeOfTheSineInItsBand) {
    const audio::Sound sound = synthesizeSound(
        1, [](double time) { return 0.5 * sineAt(80, time) + 0.25 * sineAt(4000, time); });

    EXPECT_NEAR(audio::BandEnvelope(sound, {{30, 250}}).levelAt(toTicks(0.6)), 0.5, 0.02);
    EXPECT_NEAR(audio::BandEnvelope(sound, {{2000, 8000}}).levelAt(toTicks(0.6)), 0.25, 0.005);
    EXPECT_LT(audio::BandEnvelope(sound, {{500, 1000}}).levelAt(toTicks(0.6)), 0.005);
}

TEST(BandEnvelope, AttackAndReleaseAreTimeConstants) {
    const audio::Sound sound = synthesizeSound(
        4, [](double time) { return time > 0.5 && time < 2.5 ? sineAt(1000, time) / 2 : 0; });
    const audio::BandEnvelope envelope(sound, {{200, 5000}, 0.2, 0.5});

    EXPECT_NEAR(envelope.levelAt(toTicks(0.7)), 0.5 * (1 - std::exp(-1)), 0.01);
    EXPECT_NEAR(envelope.levelAt(toTicks(3)), 0.5 * std::exp(-1), 0.01);
    EXPECT_NEAR(envelope.levelAt(toTicks(4.5)), 0.5 * std::exp(-4), 0.002)
        << "after the sound ends";
    EXPECT_EQ(envelope.levelAt(toTicks(-1)), 0);
}

TEST(Onsets, AreWithin20MillisecondsOfEachClick) {
    const std::vector<double> clicks{0, 0.43, 0.9, 1.03, 1.777, 2.5, 2.62, 3.3};
    const std::vector<Ticks> onsets = audio::findOnsets(clickTrack(4, clicks));

    ASSERT_EQ(onsets.size(), clicks.size());
    for (std::size_t i = 0; i < clicks.size(); ++i)
        EXPECT_NEAR(toSeconds(onsets[i]), clicks[i], 0.02);
}

TEST(Onsets, SilenceHasNoneAndASteadyToneHasOne) {
    EXPECT_TRUE(audio::findOnsets(synthesizeSound(1, [](double) { return 0; })).empty());
    EXPECT_EQ(audio::findOnsets(
                  synthesizeSound(
                      3, [](double time) { return sineAt(55, time) * std::min(3 - time, 0.5); }))
                  .size(),
              1U);
}

} // namespace

} // namespace ember::test
