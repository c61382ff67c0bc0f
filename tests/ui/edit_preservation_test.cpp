#include "io/files/files.h"
#include "io/files/scene_file.h"
#include "tests/support/images.h"
#include "tests/ui/export_fixture.h"
#include "ui/audio/audio_player.h"
#include "ui/widgets/number_field.h"

#include <QPushButton>

namespace ember::test {
namespace {

class EditPreservation : public Exporting {
protected:
    void SetUp() override {
        Exporting::SetUp();
        open(
            R"({"id": "box", "kind": "shape", "tracks": {"position.x": {"keys": [{"time": 0, "value": 0}, {"time": 1.083333333333, "value": 2}]}}},
            {"id": "grp", "kind": "group", "position": [0, 3, 0], "rotation": [0, 0, 90]}, {"id": "sub", "kind": "emitter"},
            {"id": "main", "kind": "emitter", "spawns": [{"emitter": "sub"}]}, {"id": "cam", "kind": "camera"})",
            R"("camera": "cam")");
    }

    void typeUnkeyedChange() {
        click(rowOf("box"));
        click(onRuler(19));
        typeInto("position.x", "7");
        hover(&viewport());
    }

    std::size_t keysInFile() {
        return sceneFile(file)->at("box").track("position.x")->keys().size();
    }

    std::string file = scratch.path("start.ember.json");
};

TEST_F(EditPreservation, PastingCutObjectsRestoresReferencesToThemOnce) {
    click(rowOf("sub"));
    click(rowOf("cam"), Qt::ControlModifier);
    pressKeys("Ctrl+X");
    EXPECT_EQ(valueAtPlayhead("main", "spawns.0.emitter"), model::Value(""));
    pressKeys("Ctrl+V");
    pressKeys("Ctrl+V");
    EXPECT_EQ(valueAtPlayhead("main", "spawns.0.emitter"), model::Value("sub"));
    EXPECT_EQ(session().settings().camera, "cam");
}

TEST_F(EditPreservation, AnUnkeyedChangeIsAnUndoStepAndUndoRestoresItOnceDropped) {
    typeUnkeyedChange();
    EXPECT_EQ(undoSteps(), 1U);
    EXPECT_TRUE(window.isWindowModified());
    pressKeys("Right");
    EXPECT_NE(valueAtPlayhead("box", "position.x"), model::Value(7.0));

    pressKeys("Ctrl+Z");
    EXPECT_EQ(frame(), 19);
    EXPECT_EQ(valueAtPlayhead("box", "position.x"), model::Value(7.0));
    pressKeys("Ctrl+Z");
    EXPECT_NE(valueAtPlayhead("box", "position.x"), model::Value(7.0));
    pressKeys("Right");
    pressKeys("Ctrl+Y");
    EXPECT_EQ(frame(), 19);
    EXPECT_EQ(valueAtPlayhead("box", "position.x"), model::Value(7.0));
}

TEST_F(EditPreservation, TheBannerForADroppedChangeCanKeyIt) {
    typeUnkeyedChange();
    pressKeys("Right");
    EXPECT_THAT(find<QLabel>("bannerText")->text().toStdString(),
                testing::HasSubstr("Position X of box at frame 19"));
    clickButton("Key it");
    EXPECT_EQ(frame(), 20);
    EXPECT_EQ(object("box").track("position.x")->keyAt(Rate(24).timeOf(19))->value.x, 7);
}

TEST_F(EditPreservation, SavingOrClosingAsksAboutAnUnkeyedChange) {
    typeUnkeyedChange();
    answerPrompt("Cancel");
    EXPECT_FALSE(window.close());
    activate(window);

    answerPrompt("Save without it");
    pressKeys("Ctrl+S");
    EXPECT_EQ(keysInFile(), 2U);
    activate(window);

    answerPrompt("Key and save");
    pressKeys("Ctrl+S");
    EXPECT_EQ(keysInFile(), 3U);
    EXPECT_FALSE(window.isWindowModified());
}

TEST_F(EditPreservation, SavingOverAChangedFileAsksEvenBeforeTheBannerAppears) {
    addFromMenu("Sphere");
    const std::string theirs = sceneText(R"({"id": "theirs", "kind": "group"})");
    ASSERT_TRUE(io::writeFile(file, theirs));
    answerPrompt("Cancel");
    pressKeys("Ctrl+S");
    EXPECT_EQ(contentsOf(file), theirs);
    activate(window);

    answerPrompt("Overwrite");
    pressKeys("Ctrl+S");
    EXPECT_EQ(keysInFile(), 2U);
    EXPECT_EQ(contentsOf(file + ".bak"), theirs);
}

TEST_F(EditPreservation, AKeyedObjectThatIsDraggedOntoAGroupMovesAsBefore) {
    const model::DocumentPtr before = session().snapshot();
    drag(rowOf("box"), rowOf("grp"));
    ASSERT_EQ(object("box").identity.parent, "grp");
    for (const double seconds : {0.0, 0.7})
        EXPECT_TRUE(isNear(frameAt(session().snapshot(), seconds).find("box")->pose.position(),
                           frameAt(before, seconds).find("box")->pose.position(), 1e-8));
}

TEST_F(EditPreservation, RetimingAndTypedScalingLandOnFramesWhileSnappingIsOn) {
    const auto retime = [&] {
        inNextDialog([&](QWidget&) {
            pressKeys("Ctrl+A");
            type("60");
            pressKeys("Return");
        });
        chooseFromMenuBar({"Time", "Retime the scene…"});
        activate(window);
    };
    click(rowOf("box"));
    retime();
    EXPECT_THAT(keyFrames("box", "position.x"),
                testing::ElementsAre(0, testing::DoubleNear(16, 1e-6)));
    pressKeys("Ctrl+Z");

    click(onDopeSheet("box", "position.x", 26));
    pressKeys("S");
    type("0.6");
    pressKeys("Return");
    EXPECT_THAT(keyFrames("box", "position.x"),
                testing::ElementsAre(0, testing::DoubleNear(16, 1e-6)));
    pressKeys("Ctrl+Z");

    chooseFromMenuBar({"Keys", "Options", "Snapping"});
    retime();
    hover(&viewport());
    pressKeys("Up");
    EXPECT_NEAR(find<ui::NumberField>("currentFrame")->value(), 15.6, 1e-6);
}

TEST_F(EditPreservation, AnExportAsksBeforeItUsesAPlaceholder) {
    open(footageLayerJson("l", "gone.png"), R"("width": 16, "height": 16, "duration": 0.1)");
    openExport();
    typeInto("export.output", QString::fromStdString(scratch.path("out.png")));
    typeInto("export.last_frame", "0");
    for (const char* answer : {"Cancel", "Export with placeholders"}) {
        EXPECT_FALSE(io::fileExists(scratch.path("out.png")));
        answerPrompt(answer);
        click(find("export.start"));
        waitForJob();
        focusOn(dialog());
    }
    EXPECT_TRUE(io::fileExists(scratch.path("out.png")));
}

TEST(AudioPosition, ExcludesBufferedSound) {
    const Ticks second = ticksPerSecond;
    const Ticks buffer = toTicks(0.4);
    EXPECT_EQ((ui::AudioDeviceProgress{second + buffer, second + buffer, buffer, 2 * second}
                   .playedTime()),
              second);
    EXPECT_EQ((ui::AudioDeviceProgress{second, second + buffer, 0, 2 * second}.playedTime()),
              second);
    EXPECT_EQ((ui::AudioDeviceProgress{buffer, buffer, 0, 0}.playedTime()), 0);
}

} // namespace
} // namespace ember::test
