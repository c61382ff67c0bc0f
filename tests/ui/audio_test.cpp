#include "tests/support/sounds.h"
#include "tests/ui/editor_fixture.h"
#include "ui/audio/sound_stream.h"

#include <QComboBox>

namespace ember::test {
namespace {

using Audio = Editor;

/// A second of silence, and then a second that rises evenly to half scale.
std::string silenceThenRamp() {
    return wavBytesOf(synthesizeSound(2, [](double time) { return std::max(time - 1, 0.0) / 2; }));
}

TEST_F(Audio, AChosenSoundIsDrawnWhereItPlays) {
    answerFileDialog(scratch.write("cue.wav", silenceThenRamp()));
    click(find("row:audio")->findChild<QComboBox*>());
    pressKeys("Down");
    pressKeys("Return");
    ASSERT_TRUE(QTest::qWaitFor([&] { return !session().settings().audio.empty(); }));
    typeInto("audio_start", "0.5");

    constexpr int laneHeight = 30;
    const QImage image = keyView().grab().toImage();
    const auto heightAt = [&](double seconds) {
        int lit = 0;
        for (int y = image.height() - laneHeight; y < image.height(); ++y)
            lit +=
                image.pixelColor(static_cast<int>(onRuler(24 * seconds).point.x()), y).blue() > 70
                    ? 1
                    : 0;
        return lit;
    };
    EXPECT_LE(heightAt(1.1), 2);
    EXPECT_NEAR(heightAt(2.01), laneHeight * 0.25, 2);
    EXPECT_EQ(heightAt(2.6), 0);

    pressKeys("Space");
    EXPECT_TRUE(QTest::qWaitFor([&] { return frame() >= 2; }, 30'000));
}

TEST_F(Audio, ImportTakesASoundAsADropDoes) {
    answerFileDialog(scratch.write("cue.wav", silenceThenRamp()));
    pressKeys("Ctrl+I");
    EXPECT_TRUE(QTest::qWaitFor([&] { return session().settings().audio.ends_with("cue.wav"); }));
}

TEST_F(Audio, TheStreamStartsAtThePlayheadAndLoopsWithIt) {
    scratch.write("cue.wav", silenceThenRamp());
    open("", R"("audio": "cue.wav", "audio_start": 2, "audio_volume": 0.5)");
    ui::SoundStream stream(ui::Soundtrack::fromDocument(document()), toTicks(3.5),
                           Interval{toTicks(3.25), toTicks(3.75)}, 1000);
    std::vector<audio::Sound::StereoSample> samples(1000);
    ASSERT_EQ(stream.read(reinterpret_cast<char*>(samples.data()), 4000), 4000);
    for (const auto& [sample, intoRamp] :
         std::map<int, double>{{0, 0.5}, {249, 0.749}, {250, 0.25}, {999, 0.499}}) {
        EXPECT_NEAR(samples[sample][0], intoRamp * 8192, 1.5) << sample;
        EXPECT_EQ(samples[sample][1], samples[sample][0]);
    }
}

TEST_F(Audio, ABrokenSoundIsAWarningAndKeepsItsReference) {
    scratch.write("cue.wav", "RIFF and then nonsense");
    open("", R"("audio": "cue.wav")");
    EXPECT_THAT(find<QLabel>("warning")->text().toStdString(),
                testing::HasSubstr("cue.wav is not a readable sound"));
    EXPECT_EQ(session().settings().audio, scratch.path("cue.wav"));
}

TEST_F(Audio, ScrubbingPlaysAShortPieceFromThePlayhead) {
    scratch.write("cue.wav", silenceThenRamp());
    open("", R"("audio": "cue.wav")");
    ui::ScrubStream stream(ui::Soundtrack::fromDocument(document()), 1000);
    std::vector<audio::Sound::StereoSample> samples(200);
    for (const double intoRamp : {0.8, 0.2}) {
        stream.scrubTo(toTicks(1 + intoRamp));
        ASSERT_EQ(stream.read(reinterpret_cast<char*>(samples.data()), 800), 800);
        EXPECT_NEAR(samples[50][0], (intoRamp + 0.05) * 16'384, 2);
        EXPECT_LT(samples[0][0], samples[50][0] / 4);
        EXPECT_EQ(samples[100][0], 0);
    }
}

} // namespace
} // namespace ember::test
