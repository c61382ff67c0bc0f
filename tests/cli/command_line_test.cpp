#include "core/text.h"
#include "export/outputs.h"
#include "io/assets/image_file.h"
#include "tests/support/scenes.h"

#include <nlohmann/json.hpp>

#include <filesystem>
#include <regex>

/// These run the real program, with no display.
namespace ember::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class CommandLine : public testing::Test {
protected:
    ScratchDir scratch;
    std::string file = scratch.write("a scene.ember.json",
                                     sceneText(R"({"id": "g", "kind": "gravity"},
        {"id": "my.\"jet\"", "kind": "emitter", "rate": 10, "spread": 20, "size": 1, "position": [1, 2, 3],
         "tracks": {"speed": {"keys": [{"time": 0, "value": 4}]}}})",
                                               R"("duration": 0.5, "width": 48, "height": 32)"));
    std::string jet = "my.\"jet\"";
};

TEST_F(CommandLine, HelpAndVersionGoToStandardOutput) {
    EXPECT_THAT(runEmberline({"--help"}).out,
                testing::AllOf(HasSubstr("check"), HasSubstr("sample"), HasSubstr("render"),
                               HasSubstr("schema")));
    EXPECT_THAT(runEmberline({"render", "--help"}).out, HasSubstr("--frames"));
    EXPECT_TRUE(
        std::regex_match(runEmberline({"--version"}).out, std::regex("emberline [0-9.]+\n")));
    EXPECT_EQ(json::parse(runEmberline({"schema"}).out)["properties"]["fps"]["default"], 24);
}

TEST_F(CommandLine, BadUsageExitsWithTwo) {
    const std::string png = scratch.path("x.png");
    const std::vector<std::vector<std::string>> misuses{
        {"--nonsense"},
        {"chekc", file},
        {"chekc"},
        {"check"},
        {"sample", file},
        {"sample", file, "--time", "soon"},
        {"sample", file, "--time", "1", "--set", "rate"},
        {"sample", file, "--time", "1", "--threads", "0"},
        {"render", file, "-o", png, "--size", "0x4"},
        {"render", file, "-o", png, "--frames", "0-3"},
        {"render", file, "-o", png, "--frames", "3-1"},
        {"render", file, "-o", scratch.path("x.bmp")}};
    for (const auto& words : misuses) {
        const ProcessResult outcome = runEmberline(words);
        EXPECT_EQ(outcome.status, 2) << testing::PrintToString(words);
        EXPECT_EQ(outcome.out, "");
    }
    EXPECT_THAT(runEmberline({"chekc", file}).err, HasSubstr(R"(did you mean "check"?)"));
}

TEST_F(CommandLine, CheckNamesFilePlaceAndCause) {
    EXPECT_EQ(runEmberline({"check", file}).status, 0);

    const std::string bad =
        scratch.write("bad.json", sceneText(R"({"id": "e", "kind": "drag", "coefficient": -1})"));
    const ProcessResult outcome = runEmberline({"check", bad});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err,
                testing::StartsWith(bad + ": /objects/0/coefficient: -1 is out of range"));
    EXPECT_THAT(runEmberline({"check", scratch.path("none.json")}).err,
                HasSubstr("none.json: cannot be read"));
}

TEST_F(CommandLine, AMissingImageWarnsAndFailsOnlyAStrictCheck) {
    const ProcessResult outcome = runEmberline({"check", file, "--set", jet + ".sprite=gone.png"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err,
                testing::AllOf(HasSubstr("/objects/1/sprite: warning"), HasSubstr("gone.png")));
    EXPECT_EQ(runEmberline({"check", file, "--set", jet + ".sprite=gone.png", "--strict"}).status,
              1);
}

TEST_F(CommandLine, SampleVisitsTimesInTheOrderGiven) {
    const std::vector<std::string> lines =
        split(runEmberline({"sample", file, "--time", "1,0.25,1", "--threads", "1"}).out, '\n');
    ASSERT_EQ(lines.size(), 4U);
    EXPECT_EQ(lines[0], lines[2]);

    const json line = json::parse(lines[1]);
    EXPECT_EQ(line["time"], 0.25);
    EXPECT_NE(line["hash"], json::parse(lines[0])["hash"]);
    EXPECT_EQ(
        line["objects"]["g"],
        json::parse(
            R"({"kind": "gravity", "position": [0, 0, 0], "orientation": [0, 0, 0, 1], "scale": [1, 1, 1]})"));

    const json& first = line["objects"][jet]["particles"][0];
    EXPECT_EQ(first["id"], 0);
    EXPECT_NEAR(first["age"].get<double>(), 0.2, 1e-6);
    EXPECT_NEAR(first["position"][0].get<double>(), 1 + 0.2 * first["velocity"][0].get<double>(),
                1e-5);
}

TEST_F(CommandLine, SetOverridesValuesAndTheirKeys) {
    const auto sampled = [&](const std::string& assignment) {
        return json::parse(
            runEmberline({"sample", "--set", assignment, file, "--time", "1"}).out)["objects"][jet];
    };
    EXPECT_EQ(sampled(jet + ".rate=30")["count"], 30);
    EXPECT_EQ(sampled(jet + ".speed=0")["particles"][0]["velocity"][0], 0);
    EXPECT_NE(sampled("scene.seed=7")["particles"], sampled("scene.seed=8")["particles"]);
    EXPECT_FALSE(
        json::parse(runEmberline({"sample", file, "--time", "1", "--summary"}).out)["objects"][jet]
            .contains("particles"));

    for (const char* assignment :
         {"g.aceleration=1", "h.position.x=1", "g.position=oops", "g.parent=g", "scene.fps=-1"}) {
        const ProcessResult outcome =
            runEmberline({"sample", file, "--time", "0", "--set", assignment});
        EXPECT_EQ(outcome.status, 1) << assignment;
        EXPECT_THAT(outcome.err, HasSubstr("--set " + split(assignment, '=')[0]));
    }
}

TEST_F(CommandLine, ANameGivenForAnIdIsAnsweredWithTheId) {
    const std::string named = scratch.write(
        "named.json", sceneText(R"({"id": "e2", "kind": "emitter", "name": "Smoke"})"));
    EXPECT_THAT(runEmberline({"check", named, "--set", "smoke.rate=1"}).err,
                HasSubstr(R"(the one named "Smoke" has the id "e2")"));
}

TEST_F(CommandLine, AFrameAloneEqualsThatFrameOfASequence) {
    const ProcessResult all =
        runEmberline({"render", file, "-o", scratch.path("new #1/jet.###.png")});
    ASSERT_EQ(all.status, 0) << all.err;
    EXPECT_THAT(all.err, HasSubstr("100%  12/12"));
    EXPECT_EQ(all.out, "");
    EXPECT_FALSE(std::filesystem::exists(scratch.path("new #1/jet.012.png")));

    ASSERT_EQ(
        runEmberline({"render", file, "-o", scratch.path("one.PNG"), "--frames", "11"}).status, 0);
    EXPECT_EQ(contentsOf(scratch.path("one.PNG")), contentsOf(scratch.path("new #1/jet.011.png")));
    EXPECT_NE(contentsOf(scratch.path("one.PNG")), contentsOf(scratch.path("new #1/jet.010.png")));
    EXPECT_EQ(io::decodeImage(contentsOf(scratch.path("one.PNG")))->width, 48);
}

TEST_F(CommandLine, SaysSoWhenThereIsNoOpenGlOrDisplay) {
    SKIP_ON_WINDOWS();
    const ProcessResult noGl =
        runEmberline({"render", file, "-o", scratch.path("x.png")},
                     {"__EGL_VENDOR_LIBRARY_FILENAMES=" + scratch.path("none")});
    EXPECT_EQ(noGl.status, 1);
    EXPECT_THAT(noGl.err, HasSubstr("Drawing needs OpenGL 3.3"));
    EXPECT_THAT(runEmberline({file}).err, HasSubstr("needs a display"));
}

TEST_F(CommandLine, SaysSoWhenTheOutputFolderCannotBeMade) {
    EXPECT_THAT(runEmberline({"render", file, "-o", file + "/x.png"}).err,
                HasSubstr("cannot be written"));
}

TEST_F(CommandLine, ACancelledJobKeepsTheFramesItFinished) {
    std::int64_t done = 0;
    model::ExportSettings settings;
    settings.output = scratch.path("#.png");
    const Result<exports::JobReport> report = exports::runJob(
        {sceneFile(file), settings},
        {[&](std::int64_t frames, std::int64_t) { done = frames; }, [&] { return done == 3; }});
    EXPECT_EQ(report->framesDone, 3);
    EXPECT_TRUE(std::filesystem::exists(scratch.path("2.png")));
    EXPECT_FALSE(std::filesystem::exists(scratch.path("3.png")));
}

} // namespace
} // namespace ember::test
