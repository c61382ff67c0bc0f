#include "export/job.h"
#include "tests/support/exports.h"

#include <filesystem>

namespace ember::test {
namespace {

struct OutputCase {
    const char* command;
    const char* name;
    model::ExportFormat format;
};

const std::array outputCases{OutputCase{"render", "fx.png", model::ExportFormat::Png},
                             OutputCase{"render", "fx.exr", model::ExportFormat::Exr},
                             OutputCase{"render", "fx.mp4", model::ExportFormat::Mp4},
                             OutputCase{"render", "fx.mov", model::ExportFormat::Mov},
                             OutputCase{"sheet", "fx.png", model::ExportFormat::Sheet},
                             OutputCase{"export", "fx.json", model::ExportFormat::Baked},
                             OutputCase{"export", "fx.glb", model::ExportFormat::Glb}};

/// Each test starts with an earlier output, alone in its folder.
class FailedJob : public testing::TestWithParam<OutputCase> {
protected:
    void SetUp() override {
        std::filesystem::create_directory(scratch.path("out"));
        scratch.write(std::string("out/") + GetParam().name, "earlier");
    }

    void expectNothingChanged() {
        EXPECT_THAT(filesUnder(scratch.path("out")), testing::ElementsAre(GetParam().name));
        EXPECT_EQ(contentsOf(output), "earlier");
    }

    ScratchDir scratch;
    std::string output = scratch.path(std::string("out/") + GetParam().name);
};

TEST_P(FailedJob, OnAFullDiskSaysSoAndKeepsEarlierOutput) {
    SKIP_ON_WINDOWS();
    // A file size limit simulates a full disk.
    const bool isImage = GetParam().format <= model::ExportFormat::Exr;
    const ProcessResult outcome = runProcess(
        "sh",
        {"-c", R"(ulimit -f 16; exec "$@")", "sh", emberlineExecutable(), GetParam().command,
         presetFile("fountain"), "-o", output, "--frames", isImage ? "30" : "30-33", "--set",
         "scene.width=480", "--set", "scene.height=270"},
        {"MESA_SHADER_CACHE_DISABLE=true"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::AllOf(testing::HasSubstr(output + ": cannot be written"),
                                            testing::HasSubstr("File too large")));
    expectNothingChanged();
}

TEST_P(FailedJob, WhenCancelledKeepsEarlierOutput) {
    model::ExportSettings settings;
    settings.format = GetParam().format;
    settings.output = output;
    settings.width = settings.height = 64;
    const exports::ExportJob job(sceneFile(presetFile("torch")), settings);
    const std::int64_t stopAt = settings.isImageSequence() ? 0 : 3;
    std::int64_t done = -1;
    const Result<exports::JobReport> report =
        exports::runJob(job, {[&](std::int64_t frames, std::int64_t) { done = frames; },
                              [&] { return done == stopAt; }});
    ASSERT_TRUE(report) << report.error().describe();
    EXPECT_TRUE(report->cancelled);
    EXPECT_EQ(report->framesDone, stopAt);
    expectNothingChanged();
}

TEST_P(FailedJob, NamesAFolderThatCannotBeMade) {
    const std::string under = output + "/deeper/" + GetParam().name;
    const ProcessResult outcome =
        runEmberline({GetParam().command, presetFile("torch"), "-o", under, "--frames", "0"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::HasSubstr("its folder cannot be made: Not a directory"));
    expectNothingChanged();
}

INSTANTIATE_TEST_SUITE_P(Each, FailedJob, testing::ValuesIn(outputCases));

TEST(Jobs, SayThatAVideoNeedsFfmpeg) {
    SKIP_ON_WINDOWS(); // There, the program finds its DLLs through the PATH too.
    const ScratchDir scratch;
    const ProcessResult outcome = runEmberline(
        {"render", presetFile("torch"), "-o", scratch.path("a.mp4")}, {"PATH=" + scratch.path("")});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::HasSubstr("a.mp4: needs the ffmpeg program"));
    EXPECT_THAT(filesUnder(scratch.path("")), testing::IsEmpty());
}

TEST(Jobs, PreferAnFfmpegBesideTheProgram) {
    SKIP_ON_WINDOWS();
    const ScratchDir scratch;
    std::filesystem::copy_file(emberlineExecutable(), scratch.path("emberline"));
    std::filesystem::permissions(scratch.write("ffmpeg", "#!/bin/sh\necho ffmpeg version beside\n"),
                                 std::filesystem::perms::owner_all);
    EXPECT_THAT(runProcess(scratch.path("emberline"), {"--diagnose"}).out,
                testing::HasSubstr("ffmpeg version beside"));
}

TEST(Jobs, CleanUpWhenTerminated) {
    SKIP_ON_WINDOWS();
    const ScratchDir scratch;
    const ProcessResult outcome = runProcess(
        "sh",
        {"-c",
         R"sh("$@" & until [ -n "$(ls -A "$0")" ] || ! kill -0 $!; do sleep 0.1; done; kill $!; wait $!)sh",
         scratch.path(""), emberlineExecutable(), "render", presetFile("torch"), "--frames",
         "0-99999", "-o", scratch.path("a.webm")});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::HasSubstr("a.webm: cancelled"));
    EXPECT_THAT(filesUnder(scratch.path("")), testing::IsEmpty());
}

TEST(Jobs, RejectInvalidSettingsAndSayWhy) {
    const ScratchDir scratch;
    runEmberlineOrThrow(
        {"render", presetFile("torch"), "-o", scratch.path("dot3.png"), "--size", "4x4"});
    const std::string file = scratch.write(
        "fx.json", sceneText(R"({"id": "sparks", "kind": "emitter", "sprite": "dot3.png"})"));
    const std::vector<std::pair<ArgList, const char*>> misuses{
        {{"render", "a.mp4", "--size", "33x32"}, "try 34x32"},
        {{"render", "a.png", "--size", "9000x9"}, "from 1 to 8192"},
        {{"render", "a.png", "--size", "5000x9", "--supersample", "2"}, "limit of 8192"},
        {{"render", "a.mp4", "--bit-depth", "16"}, "--bit-depth has no effect"},
        {{"render", "a.png", "--shutter", "400"}, "from 0 to 360"},
        {{"render", "a.png", "--supersample", "1.5"}, "whole number"},
        {{"render", "a.png", "--alpha", "bent"}, "straight or premultiplied"},
        {{"render", "a.#.png", "--shard", "3/2"}, "I/N"},
        {{"render", "a.png", "--only", "spakrs"}, R"(did you mean "sparks"?)"},
        {{"render", "dot3.png"}, "which it is made from"},
        {{"render", "dot#.png", "--frames", "0-5"}, "which it is made from"},
        {{"sheet", "fx.png"}, "would replace the scene"},
        {{"export", "fx.json"}, "would replace the scene"},
        {{"export", "a.fbx"}, "must end in .json or .glb"},
        {{"sheet", "a.png", "--frames", "0-4", "--grid", "2x2"}, "5 frames do not fit"},
        {{"sheet", "a.png", "--grid", "8x8", "--size", "32x32", "--padding", "2"}, "no room"},
        {{"sheet", "a.png", "--segments", "--cross-fade", "2"}, "need a true loop"}};
    for (const auto& [words, cause] : misuses) {
        const ProcessResult outcome =
            runEmberline(ArgList{words[0], file, "-o", scratch.path(words[1])} +
                         ArgList(words.begin() + 2, words.end()));
        EXPECT_EQ(outcome.status, 2) << cause;
        EXPECT_THAT(outcome.err, testing::HasSubstr(cause));
    }
    EXPECT_THAT(filesUnder(scratch.path("")), testing::ElementsAre("dot3.png", "fx.json"));
}

} // namespace
} // namespace ember::test
