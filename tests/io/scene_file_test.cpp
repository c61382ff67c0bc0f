#include "algo/procedural/sprites.h"
#include "io/assets/asset_loader.h"
#include "io/assets/image_file.h"
#include "io/files/files.h"
#include "io/files/scene_file.h"
#include "io/scene/migrations.h"
#include "kinds/all_kinds.h"
#include "tests/support/scenes.h"

#include <QStringEncoder>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ember::test {
namespace {

std::string sceneWithSprite(const std::string& reference) {
    return sceneText(fmt::format(R"({{"id": "e", "kind": "emitter", "sprite": "{}"}})", reference));
}

TEST(SceneFile, IsWrittenInOrderWithoutDefaults) {
    const model::DocumentPtr document = scene(
        R"({"rate": 0, "speed": {"min": 2, "max": 2}, "kind": "emitter", "id": "e", "position": [1, 0.5, 0],
        "tracks": {"spread": {"after": "loop", "keys": [{"value": 9, "time": 0.1, "interpolation": "bezier"}]}}})",
        R"("seed": 0, "fps": 23.976)");
    EXPECT_EQ(io::writeScene(*document, "/"), R"({
  "format": "emberline",
  "version": 1,
  "fps": 23.976,
  "objects": [
    {
      "id": "e",
      "kind": "emitter",
      "position": [1, 0.5, 0],
      "speed": 2,
      "tracks": {"spread": {"keys": [{"time": 0.1, "value": 9}], "after": "loop"}}
    }
  ]
}
)");
}

TEST(SceneFile, BundledScenesAreAsTheEditorSavesThem) {
    for (const std::string& path : bundledSceneFiles())
        EXPECT_EQ(io::writeScene(*sceneFile(path), io::folderOf(path)), contentsOf(path)) << path;
}

TEST(SceneFile, ATrackOnAWholeVectorDrivesEachAxis) {
    const sim::Frame frame =
        frameAt(scene(R"({"id": "a", "kind": "group", "tracks": {"position": {"keys":
        [{"time": 2, "value": [2, 4, 6]}, {"time": 0, "value": [0, 0, 0], "interpolation": "linear"}]}}})"),
                0.5);
    EXPECT_TRUE(isNear(frame.objects[0].pose.position(), {0.5, 1, 1.5}, 1e-9));
}

TEST(SceneFile, ReadsAlikeHoweverItWasSaved) {
    const QString clean = QString::fromStdString(
        io::writeScene(*scene(R"({"id": "é", "kind": "emitter", "blend": "add"})"), "/"));
    const std::vector<QByteArray> variants{
        "\xef\xbb\xbf" + clean.toUtf8(),
        QString(clean).replace("\n", "\r\n").replace("  ", "\t").toUtf8(),
        QString(clean).replace("add", "Add").replace("emitter", "EMITTER").toUtf8(),
        QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(clean),
        QStringEncoder(QStringEncoder::Utf16BE, QStringEncoder::Flag::WriteBom)(clean)};

    const ScratchDir scratch;
    for (const QByteArray& bytes : variants)
        EXPECT_EQ(io::writeScene(
                      *sceneFile(scratch.write("火花 ü/scène.JSON", bytes.toStdString())), "/"),
                  clean.toStdString());
}

TEST(Migrations, RunInOrderFromTheFilesVersion) {
    const std::vector<io::Migration> steps{[](io::Json& json) { json["ran"].push_back(1); },
                                           [](io::Json& json) { json["ran"].push_back(2); }};
    const std::map<int, io::Json> expected{{1, {1, 2}}, {2, io::Json::array({2})}, {3, nullptr}};
    for (const auto& [version, ran] : expected) {
        io::Json json{{"format", "emberline"}, {"version", version}};
        io::migrate(json, steps);
        EXPECT_EQ(json["ran"], ran);
        EXPECT_EQ(json["version"], 3);
    }
}

TEST(Assets, ReferencesStayRelativeToTheScene) {
    const ScratchDir scratch;
    const model::DocumentPtr document =
        sceneFile(scratch.write("shot/a.json", sceneWithSprite("art/spark.png")));
    EXPECT_THAT(io::writeScene(*document, scratch.path("shot")),
                testing::HasSubstr(R"("art/spark.png")"));
    EXPECT_THAT(io::writeScene(*document, scratch.path("other")),
                testing::HasSubstr(R"("../shot/art/spark.png")"));
    EXPECT_THAT(
        io::writeScene(*scene(R"({"id": "e", "kind": "emitter", "sprite": "./soft"})"), "/"),
        testing::HasSubstr(R"("./soft")"));
}

TEST(Assets, AReferenceWrittenOnWindowsIsFound) {
    const ScratchDir scratch;
    scratch.write("art/keep", "");
    ASSERT_TRUE(io::savePng({1, 1, {{1, 2, 3, 4}}}, scratch.path("art/spark.png")));
    const model::DocumentPtr document =
        sceneFile(scratch.write("a.json", sceneWithSprite(R"(Art\\Spark.PNG)")));
    EXPECT_EQ(particlesAt(document, 0).material.texture.sheet->at(0, 0), glm::u8vec4(1, 2, 3, 4));
}

TEST(Assets, AMissingOrBrokenImageIsAPlaceholderAndAWarning) {
    const ScratchDir scratch;
    scratch.write("broken.png", "not a picture");
    for (const std::string name : {"missing.png", "broken.png"}) {
        const model::DocumentPtr document =
            sceneFile(scratch.write("a.json", sceneWithSprite(name)));
        EXPECT_EQ(particlesAt(document, 0).material.texture.sheet, procedural::placeholderImage());
        EXPECT_THAT(io::toSceneFileError(
                        authoring::findSceneWarnings(kinds::allAuthoring(), *document).at(0))
                        .describe(),
                    testing::HasSubstr("/objects/0/sprite: " + scratch.path(name)));
        EXPECT_THAT(io::writeScene(*document, scratch.path("")),
                    testing::HasSubstr('"' + name + '"'));
    }
}

} // namespace
} // namespace ember::test
