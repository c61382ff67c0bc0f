#include "core/utf8_path.h"
#include "io/json/json_text.h"
#include "tests/support/scenes.h"
#include "tests/support/sounds.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <filesystem>

namespace ember::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class SourceFiles : public testing::Test {
protected:
    void SetUp() override {
        std::filesystem::create_directories(pathFromUtf8(scratch.path("parts/é")));
        scratch.write("parts/é/chip.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        writeSparks(10);
        scratch.write(
            "parts/pair.ember.json",
            sceneText(R"({"id": "left", "kind": "effect", "source": "é/sparks.ember.json"})"));
        host = scratch.write(
            "host.ember.json",
            sceneText(R"({"id": "fx", "kind": "effect", "source": "parts/é/sparks.ember.json"},
            {"id": "two", "kind": "effect", "source": "parts/pair.ember.json"}, {"id": "own", "kind": "emitter", "rate": 3})",
                      R"("width": 16, "height": 16)"));
    }

    void writeSparks(int rate) {
        scratch.write(
            "parts/é/sparks.ember.json",
            sceneText(
                fmt::format(
                    R"lua({{"id": "e", "kind": "emitter", "rate": {}, "speed": 0, "draw": "mesh", "model": "chip.obj",
            "drivers": {{"rate": "value * param('Power')"}}}}, {{"id": "g", "kind": "gravity", "tags": ["stage"]}}, {{"id": "cam", "kind": "camera"}})lua",
                    rate),
                R"("parameters": {"Power": 1})"));
    }

    static io::Json objectsAtOneSecond(const std::string& scenePath,
                                       const std::string& assignment = "scene.seed=0") {
        const ProcessResult result =
            runEmberline({"sample", scenePath, "--time", "1", "--set", assignment});
        EXPECT_EQ(result.status, 0) << result.err;
        return io::Json::parse(result.out)["objects"];
    }

    ScratchDir scratch;
    std::string host;
};

TEST_F(SourceFiles, SampleAndBakesListTheirObjectsUnderTheInstance) {
    const io::Json objects = objectsAtOneSecond(host, "fx.parameters.Power=3");
    EXPECT_EQ(objects["fx/e"]["count"], 30);
    EXPECT_EQ(objects["two/left/e"]["count"], 10);
    EXPECT_FALSE(objects.contains("fx/cam") || objects.contains("fx/g"));

    ASSERT_EQ(runEmberline({"export", host, "-o", scratch.path("bake.json"), "--frames", "24",
                            "--only", "two"})
                  .status,
              0);
    const io::Json bake = io::Json::parse(contentsOf(scratch.path("bake.json")));
    EXPECT_EQ(bake["objects"]["two/left/e"]["parent"], "two/left");
    EXPECT_FALSE(bake["objects"].contains("fx/e"));
    EXPECT_EQ(runEmberline({"export", host, "-o", scratch.path("bake.glb")}).status, 0);
    EXPECT_THAT(contentsOf(scratch.path("bake.glb")), HasSubstr("two/left/e"));
}

TEST_F(SourceFiles, AStagesGravityActsOnlyIfTheSceneHasNone) {
    const auto fall = [](const io::Json& objects) {
        return objects["fx/e"]["particles"][0]["velocity"][1].get<double>();
    };
    EXPECT_NEAR(fall(objectsAtOneSecond(host)), -9.81 * 0.95, 1e-3);

    const std::string moon = scratch.write(
        "moon.ember.json",
        sceneText(
            R"({"id": "fx", "kind": "effect", "source": "parts/é/sparks.ember.json"}, {"id": "g", "kind": "gravity", "acceleration": [0, -1.6, 0]})"));
    EXPECT_NEAR(fall(objectsAtOneSecond(moon)), -1.6 * 0.95, 1e-3);
}

TEST_F(SourceFiles, CollectTakesThemAndTheirFilesAlong) {
    const io::Json expected = objectsAtOneSecond(host);
    ASSERT_EQ(runEmberline({"collect", host, "-o", scratch.path("out")}).status, 0);
    std::filesystem::remove_all(scratch.path("parts"));

    EXPECT_EQ(runEmberline({"check", "--strict", scratch.path("out/host.ember.json")}).status, 0);
    EXPECT_EQ(objectsAtOneSecond(scratch.path("out/host.ember.json")), expected);
}

TEST_F(SourceFiles, ACycleOrAMissingFileIsAnErrorAndTheRestPlays) {
    scratch.write("parts/pair.ember.json",
                  sceneText(R"({"id": "back", "kind": "effect", "source": "../host.ember.json"})"));
    const ProcessResult cycle = runEmberline({"check", host});
    EXPECT_EQ(cycle.status, 1);
    EXPECT_THAT(cycle.err,
                AllOf(HasSubstr("/objects/1/source: error:"),
                      HasSubstr(R"("pair.ember.json" → "host.ember.json" → "pair.ember.json")")));
    EXPECT_EQ(objectsAtOneSecond(host)["fx/e"]["count"], 10);

    std::filesystem::remove(scratch.path("parts/pair.ember.json"));
    EXPECT_THAT(runEmberline({"check", host}).err, HasSubstr("pair.ember.json"));
    EXPECT_EQ(runEmberline({"export", host, "-o", scratch.path("bake.json")}).status, 1);
    EXPECT_EQ(
        runEmberline({"export", host, "-o", scratch.path("bake.json"), "--allow-missing"}).status,
        0);
}

TEST_F(SourceFiles, AnExportNeitherReplacesNorOutlivesWhatASourceUses) {
    const std::string texture = scratch.path("parts/é/dot.png");
    ASSERT_EQ(runEmberline({"render", host, "-o", texture, "--frames", "20"}).status, 0);
    const std::string first = contentsOf(texture);
    writeSparks(200);
    ASSERT_EQ(
        runEmberline({"render", host, "-o", texture, "--frames", "20", "--skip-existing"}).status,
        0);
    EXPECT_NE(contentsOf(texture), first);

    scratch.write("parts/é/sparks.ember.json",
                  sceneText(R"({"id": "e", "kind": "emitter", "sprite": "dot.png"})"));
    EXPECT_EQ(runEmberline({"render", host, "-o", texture}).status, 2);
}

TEST_F(SourceFiles, UnlinkKeepsTheirMarkersAndKeyedParameters) {
    scratch.write(
        "parts/pair.ember.json",
        sceneText(
            R"lua({"id": "hit", "kind": "emitter", "trigger_only": true, "marker": "Beat *", "bursts": [{"count": 3}]}, {"id": "flow", "kind": "emitter", "drivers": {"rate": "param('Rate')"}})lua",
            R"("markers": [{"time": 0.5, "name": "Beat 1"}], "parameters": {"Rate": 0}, "tracks": {"parameters.Rate": {"keys": [{"time": 0, "value": 20}]}})"));
    ASSERT_EQ(runEmberline({"apply", host, "two", "Unlink", "-o", host}).status, 0);
    std::filesystem::remove(scratch.path("parts/pair.ember.json"));

    const io::Json objects = objectsAtOneSecond(host);
    EXPECT_EQ(objects["two/hit"]["count"], 3);
    EXPECT_EQ(objects["two/flow"]["count"], 20);
}

TEST_F(SourceFiles, SetRefusesAPartOfAColourThatTheInstanceLacks) {
    EXPECT_THAT(
        runEmberline({"sample", host, "--time", "0", "--set", "fx.parameters.Colour.r=0.2"}).err,
        HasSubstr("set the whole colour"));
}

TEST(CharacterInAnInstance, ExportsAsBvhFromBeforeItsStart) {
    const ScratchDir scratch;
    const std::string path = scratch.write(
        "a.ember.json",
        sceneText(fmt::format(R"({{"id": "fx", "kind": "effect", "start": 0.1, "source": "{}"}})",
                              sourcePath("assets/presets/footstep-dust.ember.json"))));

    ASSERT_EQ(runEmberline({"export", path, "-o", scratch.path("a.bvh"), "--frames", "0-8"}).status,
              0);
    EXPECT_THAT(contentsOf(scratch.path("a.bvh")), HasSubstr("Frames: 9"));
}

TEST(FaultyDriver, FailsCheckAndExportsAndNamesItsPlace) {
    const ScratchDir scratch;
    const std::string path = scratch.write(
        "a.ember.json",
        sceneText(R"({"id": "a", "kind": "group", "drivers": {"position.q": "time"}})"));

    EXPECT_THAT(runEmberline({"check", path}).err,
                HasSubstr("a.ember.json: /objects/0/drivers/position.q: error:"));
    EXPECT_EQ(runEmberline({"check", path}).status, 1);
    EXPECT_EQ(runEmberline({"export", path, "-o", scratch.path("bake.json")}).status, 1);
}

TEST(MarkersFromBeats, RunsFromTheCommandLine) {
    const ScratchDir scratch;
    scratch.write("clicks.wav", wavBytesOf(clickTrack(3, {0.5, 1.25, 2.5})));
    const std::string path = scratch.write(
        "a.ember.json",
        sceneText(
            "",
            R"("audio": "clicks.wav", "audio_start": 1, "duration": 3, "markers": [{"time": 1, "name": "Beat 7"}, {"name": "Mine"}])"));
    const ProcessResult result =
        runEmberline({"apply", path, "scene", "Markers from beats", "-o", path});
    ASSERT_EQ(result.status, 0) << result.err;

    const std::vector<model::Marker> markers = sceneFile(path)->settings().markers;
    ASSERT_EQ(markers.size(), 3U);
    EXPECT_EQ(markers[0].name, "Mine");
    EXPECT_NEAR(markers[1].time, 1.5, 0.02);
    EXPECT_NEAR(markers[2].time, 2.25, 0.02);
}

} // namespace

} // namespace ember::test
