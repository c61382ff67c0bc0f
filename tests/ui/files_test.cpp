#include "algo/procedural/sprites.h"
#include "io/assets/image_file.h"
#include "tests/ui/editor_fixture.h"

#include <QApplication>
#include <QMessageBox>
#include <QMimeData>

#include <filesystem>

namespace ember::test {
namespace {

using Files = Editor;

TEST_F(Files, ChangesAreNotLostWithoutAsking) {
    open("");
    addFromMenu("Box");
    EXPECT_TRUE(window.isWindowModified());

    for (const char* shortcut : {"Ctrl+N", "Ctrl+Q"}) {
        answerPrompt("Cancel");
        pressKeys(shortcut);
        EXPECT_TRUE(window.isVisible() && document().find("box"));
    }

    answerPrompt("Save");
    pressKeys("Ctrl+N");
    EXPECT_FALSE(document().find("box"));
    chooseFromMenuBar(
        {"File", "Open recent", QString::fromStdString(scratch.path("start.ember.json"))});
    EXPECT_TRUE(document().find("box"));
}

TEST_F(Files, SavingIncludesWhatIsStillBeingTyped) {
    open("");
    click(find("duration"));
    type("7");
    pressKeys("Ctrl+S");
    EXPECT_EQ(sceneFile(scratch.path("start.ember.json"))->settings().duration, 7);
}

TEST_F(Files, ADroppedImageGoesToTheSelectedEmitter) {
    addFromMenu("Emitter");
    ASSERT_TRUE(io::savePng({1, 1, {{}}}, scratch.path("spark.png")));
    dropFile(scratch.path("spark.png"));
    EXPECT_EQ(valueAtPlayhead("emitter", "sprite"), model::Value(scratch.path("spark.png")));
}

TEST_F(Files, TheLayoutIsRemembered) {
    chooseFromMenuBar({"Window", "Library"});
    pressKeys("Ctrl+Q");
    const ui::MainWindow next;
    EXPECT_TRUE(next.findChild<QWidget*>("Library")->isHidden());
}

TEST_F(Files, ScrubbingAndUndoneEditsLeaveTheSceneUnmodified) {
    open("");
    click(onRuler(20));
    addFromMenu("Box");
    pressKeys("Ctrl+Z");
    EXPECT_FALSE(window.isWindowModified());
}

TEST_F(Files, ABadFileLeavesTheOpenSceneUntouched) {
    open(R"({"id": "kept", "kind": "group"})");
    const model::DocumentPtr before = session().snapshot();
    QString message;
    answerFileDialog(
        scratch.write("bad.json", sceneText(R"({"id": "a", "kind": "drag", "<b>": 1})")));
    inNextDialog([&](QWidget& dialog) {
        const auto& box = dynamic_cast<QMessageBox&>(dialog);
        message = box.textFormat() == Qt::PlainText ? box.text() : "markup";
        pressKeys("Return");
    });
    pressKeys("Ctrl+O");

    EXPECT_THAT(message.toStdString(),
                testing::HasSubstr(R"(bad.json: /objects/0/<b>: a drag has no "<b>")"));
    EXPECT_EQ(session().snapshot(), before);
    EXPECT_EQ(window.files().title(), "start");
}

TEST_F(Files, AFailedSaveSaysSoAndStaysModified) {
    ASSERT_TRUE(
        window.files().open(QString::fromStdString(scratch.write("gone/a.json", sceneText("")))));
    addFromMenu("Box");
    std::filesystem::remove_all(scratch.path("gone"));
    bool told = false;
    inNextDialog([&](QWidget&) {
        told = true;
        pressKeys("Return");
    });
    pressKeys("Ctrl+S");
    EXPECT_TRUE(told);
    EXPECT_TRUE(window.isWindowModified());
}

TEST_F(Files, AMissingImageIsPickedUpWhenItAppears) {
    open(R"({"id": "e", "kind": "emitter", "sprite": "late.png"})");
    click(rowOf("e"));
    EXPECT_THAT(find<QLabel>("warning")->text().toStdString(), testing::HasSubstr("late.png"));
    EXPECT_EQ(particlesOf(window.frameEvaluator().frame()).material.texture.sheet,
              procedural::placeholderImage());

    for (const int width : {1, 2}) {
        ASSERT_TRUE(
            io::savePng({width, 1, std::vector<glm::u8vec4>(width)}, scratch.path("late.png")));
        EXPECT_TRUE(QTest::qWaitFor(
            [&] {
                return particlesOf(window.frameEvaluator().frame()).material.texture.sheet->width ==
                       width;
            },
            30'000));
    }
    EXPECT_FALSE(window.isWindowModified());
}

TEST_F(Files, AModelsOtherFilesArePickedUpWhenTheirFolderAppears) {
    std::filesystem::create_directory(scratch.path("parts"));
    scratch.write(
        "model.gltf",
        R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "buffers": [{"uri": "parts/late/points.bin", "byteLength": 36}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}]})");
    open(R"({"id": "e", "kind": "character", "rig": "model.gltf"})");
    ASSERT_FALSE(session().warnings().empty());

    const std::array<float, 9> points{0, 0, 0, 1, 0, 0, 0, 1, 0};
    std::filesystem::create_directory(scratch.path("parts/late"));
    scratch.write("parts/late/points.bin",
                  {reinterpret_cast<const char*>(points.data()), sizeof points});
    EXPECT_TRUE(QTest::qWaitFor([&] { return session().warnings().empty(); }, 30'000));
}

} // namespace
} // namespace ember::test
