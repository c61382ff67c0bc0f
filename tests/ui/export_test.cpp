#include "tests/ui/export_fixture.h"

#include <QProgressBar>

#include <QCheckBox>
#include <filesystem>

namespace ember::test {
namespace {

const char* const slidingSlab =
    R"({"id": "slab", "kind": "shape", "color": [0, 1, 0, 1], "tracks": {"position.x": {"keys":
    [{"time": 0, "value": -1}, {"time": 1, "value": 1}]}}})";

TEST_F(Exporting, APresetIsSavedWithTheSceneUndoneAndRunFromTheCommandLine) {
    open(slidingSlab, R"("duration": 0.25, "width": 64, "height": 48)");
    openExport();
    pickFrom(find<QComboBox>("export.format"), "ProRes 4444 video");
    typeInto("export.shutter", "360/2");
    inNextDialog([&](QWidget&) {
        type("For <b>comp</b>");
        pressKeys("Return");
    });
    click(find("export.savePreset"));
    ASSERT_EQ(session().settings().exports.size(), 1U);
    EXPECT_EQ(session().settings().exports[0].output, "export/start.mov");
    EXPECT_EQ(session().settings().exports[0].shutter, 180);
    EXPECT_EQ(find<QComboBox>("export.presets")->currentText(), "For <b>comp</b>");
    focusOn(dialog());
    exportTo(scratch.path("editor.mov"));
    EXPECT_EQ(find<QComboBox>("export.presets")->currentText(), "For <b>comp</b> (changed)");

    click(find("export.deletePreset"));
    EXPECT_TRUE(session().settings().exports.empty());
    click(find("export.close"));
    pressKeys("Ctrl+Z");
    pressKeys("Ctrl+S");
    runEmberlineOrThrow(
        {"render", scratch.path("start.ember.json"), "--preset", "For <b>comp</b>"});
    EXPECT_EQ(contentsOf(scratch.path("export/start.mov")), contentsOf(scratch.path("editor.mov")));

    ASSERT_TRUE(window.files().open(window.files().path()));
    openExport();
    EXPECT_EQ(find<ui::ExportForm>()->settings().shutter, 180);
}

TEST_F(Exporting, ThePreviewNamesWhatCannotLoopAndOffersACrossFade) {
    open(slidingSlab, R"("duration": 1)");
    openExport();
    toggleCheckBox(find("export.loop"));
    waitForPreview();
    EXPECT_THAT(textOf("warning").toStdString(), testing::HasSubstr(R"(position.x of "slab")"));

    click(find("export.useCrossFade"));
    waitForPreview();
    EXPECT_EQ(textOf("warning"), "");
    EXPECT_EQ(find<ui::ExportForm>()->settings().crossFade, 6);

    for (const auto& [button, color] :
         {std::pair("export.onWhite", Qt::white), {"export.onBlack", Qt::black}}) {
        click(find(button));
        EXPECT_EQ(find<ui::ExportPreview>()->grab().toImage().pixelColor(4, 160), QColor(color));
    }
}

TEST_F(Exporting, UnchangedSettingsFollowTheScene) {
    open(slidingSlab);
    openExport();
    typeInto("export.width", "100");
    click(find("export.close"));

    focusOn(window);
    typeInto("duration", "2");
    typeInto("width", "640");
    click(rowOf("slab", ui::Outliner::SoloColumn));
    openExport();
    const model::ExportSettings& settings = find<ui::ExportForm>()->settings();
    EXPECT_EQ(settings.lastFrame, 47);
    EXPECT_EQ(settings.width, 100);
    EXPECT_THAT(settings.objectIds, testing::ElementsAre("slab"));
}

TEST_F(Exporting, AnImpossibleSizeIsExplainedAndCannotBeStarted) {
    openExport();
    typeInto("export.output", QString::fromStdString(scratch.path("a.mp4")));
    typeInto("export.width", "333");
    EXPECT_THAT(textOf("warning").toStdString(), testing::HasSubstr("try 334x720"));
    EXPECT_FALSE(find("export.start")->isEnabled());
    EXPECT_LE(dialog().minimumSizeHint().height(), 700);
}

TEST_F(Exporting, EditingWorksDuringAnExportAndCancellingLeavesNoFiles) {
    open(slidingSlab, R"("duration": 9999, "width": 320, "height": 240)");
    openExport();
    typeInto("export.output", QString::fromStdString(scratch.path("out/long.mp4")));
    click(find("export.start"));
    ASSERT_TRUE(QTest::qWaitFor([&] { return find<QProgressBar>()->text().endsWith("left"); },
                                timeoutMilliseconds));

    focusOn(window);
    addFromMenu("Sphere");
    EXPECT_NE(document().find("sphere"), nullptr);
    answerPrompt("No");
    pressKeys("Ctrl+Q");
    EXPECT_TRUE(window.isVisible());
    EXPECT_TRUE(dialog().isRunning());

    focusOn(dialog());
    click(find("export.close"));
    waitForJob();
    EXPECT_THAT(textOf("status").toStdString(), testing::StartsWith("Cancelled"));
    EXPECT_THAT(filesUnder(scratch.path("out")), testing::IsEmpty());
}

TEST_F(Exporting, TheSceneIsCollectedIntoAFolder) {
    runEmberlineOrThrow(
        {"render", presetFile("torch"), "-o", scratch.path("dot.png"), "--size", "4x4"});
    open(R"({"id": "e", "kind": "emitter", "sprite": "dot.png"})");
    std::filesystem::create_directory(scratch.path("all"));
    answerFileDialog(scratch.path("all"));
    chooseFromMenuBar({"File", "Collect into a folder…"});
    EXPECT_THAT(filesUnder(scratch.path("all")),
                testing::ElementsAre("files/dot.png", "start.ember.json"));
}

TEST_F(Exporting, ThePixelArtBoxShowsTheScenesOwnSetting) {
    open("", R"("duration": 0.1, "pixel_art": {"enabled": true})");
    openExport();
    const auto* box = find<QCheckBox>("export.pixel_art");
    EXPECT_TRUE(box->isChecked());
    EXPECT_FALSE(box->isEnabled());

    session().edit("Edit", [](model::Document& edited) {
        edited.modify(model::sceneId, [](model::Object& scene) {
            scene.stored<model::SceneSettings>().pixelArt.isEnabled = false;
        });
    });
    EXPECT_FALSE(box->isChecked());
    EXPECT_TRUE(box->isEnabled());
}

} // namespace
} // namespace ember::test
