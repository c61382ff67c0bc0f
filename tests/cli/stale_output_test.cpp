#include "io/files/files.h"
#include "tests/support/exports.h"
#include "tests/support/images.h"

#include <filesystem>

namespace ember::test {
namespace {

class StaleOutput : public testing::Test {
protected:
    void paintBackdrop(glm::ivec4 color) { saveSolidColorImage(scratch, "bg.png", color, {8, 8}); }

    ScratchDir scratch;
    std::string file = scratch.write(
        "s.ember.json", sceneText(footageLayerJson("l", "bg.png"), R"("width": 16, "height": 16)"));
};

TEST_F(StaleOutput, OnlyACompleteFrameOfTheSameJobIsReused) {
    paintBackdrop({255, 0, 0, 255});
    for (const std::string extension : {".png", ".exr"}) {
        const auto frame = [&](int number) {
            return scratch.path(std::to_string(number) + extension);
        };
        const ArgList render{"render", file, "-o", scratch.path('#' + extension), "--frames"};
        runEmberlineOrThrow(render + ArgList{"0-4"});
        const std::string whole = contentsOf(frame(2));
        std::filesystem::resize_file(frame(1), 0);
        std::filesystem::resize_file(frame(2), whole.size() - 5);
        EXPECT_TRUE(io::writeFile(frame(3), contentsOf(frame(0))));
        runEmberlineOrThrow(render + ArgList{"4", "--size", "8x8"});
        for (int number = 0; number <= 4; ++number)
            backdate(frame(number));

        runEmberlineOrThrow(render + ArgList{"0-5", "--skip-existing"});
        for (int number = 0; number <= 5; ++number)
            EXPECT_EQ(wasRewritten(frame(number)), number > 0) << frame(number);
        EXPECT_EQ(contentsOf(frame(2)), whole);
    }
}

TEST_F(StaleOutput, AChangedFileIsNoticedThoughItsSizeAndDateAreAsBefore) {
    paintBackdrop({255, 0, 0, 255});
    const auto date = std::filesystem::last_write_time(scratch.path("bg.png"));
    const ArgList sheet{"sheet",  file,  "-o",     scratch.path("o.png"),
                        "--grid", "2x1", "--size", "16x8"};
    runEmberlineOrThrow(sheet + ArgList{"--shard", "1/2"});

    paintBackdrop({0, 0, 255, 255});
    std::filesystem::last_write_time(scratch.path("bg.png"), date);
    EXPECT_THAT(runEmberlineOrThrow(sheet + ArgList{"--skip-existing"}).err,
                testing::HasSubstr("frames from before a change"));
    for (const int x : {4, 12})
        EXPECT_EQ(pixelOf(loadRaster(scratch.path("o.png")), x, 4), glm::dvec4(0, 0, 255, 255));
}

TEST_F(StaleOutput, AVideoOrSheetIsReusedOnlyIfCurrentAndComplete) {
    for (const auto& [command, name] : {std::pair("render", "o.mp4"),
                                        {"render", "o.webm"},
                                        {"render", "o.mov"},
                                        {"sheet", "o.png"}}) {
        const std::string output = scratch.path(name);
        const auto isMadeAgain = [&, verb = command] {
            backdate(output);
            runEmberlineOrThrow({verb, file, "-o", output, "--frames", "0-3", "--size", "16x16",
                                 "--skip-existing"});
            return wasRewritten(output);
        };
        paintBackdrop({255, 0, 0, 255});
        scratch.write(name, "");
        EXPECT_TRUE(isMadeAgain()) << name;
        EXPECT_FALSE(isMadeAgain()) << name;
        std::filesystem::resize_file(output, std::filesystem::file_size(output) * 4 / 5);
        EXPECT_TRUE(isMadeAgain()) << name;
        paintBackdrop({0, 0, 255, 255});
        EXPECT_TRUE(isMadeAgain()) << name;
    }
}

TEST_F(StaleOutput, AShorterRenderWarnsOfStaleFrames) {
    paintBackdrop({255, 0, 0, 255});
    const ArgList render{"render", file, "-o", scratch.path("f##.png"), "--frames"};
    EXPECT_THAT(runEmberlineOrThrow(render + ArgList{"0-5"}).err,
                testing::Not(testing::HasSubstr("older")));
    EXPECT_THAT(runEmberlineOrThrow(render + ArgList{"0-2"}).err,
                testing::ContainsRegex("3 older frames .*f03.png to .*f05.png"));
}

TEST_F(StaleOutput, AFileThatCannotBeReadFailsTheExportUnlessThatIsAllowed) {
    scratch.write("junk.mp4", "not a video at all");
    scratch.write("junk.wav", "not a sound at all");
    scratch.write("junk.obj", "f 1 2 3\n");
    const std::string png = contentsOf(saveSolidColorImage(scratch, "whole.png", {1, 2, 3, 255}));
    scratch.write("cut.png", png.substr(0, png.size() / 2));
    const std::vector<std::tuple<std::string, std::string, const char*>> scenes{
        {footageLayerJson("l", "gone.png"), "", "gone.png: is missing"},
        {footageLayerJson("l", "junk.mp4"), "", "moov atom not found"},
        {R"({"id": "e", "kind": "emitter", "sprite": "cut.png"})", "",
         "cut.png: is not a readable image: it is cut short"},
        {R"({"id": "m", "kind": "shape", "shape": "mesh", "mesh": "junk.obj"})", "",
         "junk.obj: is not a readable mesh"},
        {"", R"("audio": "junk.wav")", "Format not recognised"}};
    for (const auto& [objects, settings, reason] : scenes) {
        scratch.write("s.ember.json", sceneText(objects, settings));
        for (const auto& [command, name] :
             {std::pair("render", "out/o.png"), {"export", "out/o.glb"}}) {
            const ArgList job{command,    file, "-o",    scratch.path(name),
                              "--frames", "0",  "--set", "scene.width=8"};
            const ProcessResult refused = runEmberline(job);
            EXPECT_EQ(refused.status, 1) << reason;
            EXPECT_THAT(refused.err, testing::HasSubstr(reason));
            EXPECT_THAT(filesUnder(scratch.path("out")), testing::IsEmpty());
            runEmberlineOrThrow(job + ArgList{"--allow-missing"});
            EXPECT_TRUE(std::filesystem::remove(scratch.path(name)));
        }
    }
}

TEST_F(StaleOutput, ABadFrameOfFootageStopsTheExportAndItsPlaceholderIsNeverKept) {
    saveSolidColorImage(scratch, "in0.png", {255, 0, 0, 255});
    scratch.write("in1.png", "spoilt");
    const ArgList render{"render",   file,  "-o",    scratch.path("out#.png"),
                         "--frames", "0-1", "--set", "l.footage=" + scratch.path("in#.png")};
    EXPECT_THAT(runEmberline(render).err, testing::HasSubstr("in1.png: has the frame"));
    runEmberlineOrThrow(render + ArgList{"--allow-missing"});
    EXPECT_EQ(runEmberline(render + ArgList{"--skip-existing"}).status, 1);
}

} // namespace
} // namespace ember::test
