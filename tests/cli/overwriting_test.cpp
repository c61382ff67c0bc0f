#include "io/files/overwrite_guard.h"

#include "tests/support/exports.h"
#include "tests/support/images.h"

#include <filesystem>

namespace ember::test {
namespace {

class Overwriting : public testing::Test {
protected:
    void SetUp() override { std::filesystem::create_directory(scratch.path("shots")); }

    std::string photo(const std::string& name) {
        return saveSolidColorImage(scratch, name, {9, 99, 199, 255}, {4, 4});
    }

    std::map<std::string, std::string> allContents() {
        std::map<std::string, std::string> contents;
        for (const std::string& name : filesUnder(scratch.path("")))
            contents[name] = contentsOf(scratch.path(name));
        return contents;
    }

    /// `words` are the command, the output's name and further arguments.
    void expectRejected(const std::string& objects, const ArgList& words) {
        const std::string file = scratch.write("s.ember.json", sceneText(objects));
        const auto before = allContents();
        const ProcessResult outcome =
            runEmberline(ArgList{words[0], file, "-o", scratch.path(words[1])} +
                         ArgList(words.begin() + 2, words.end()));
        EXPECT_EQ(outcome.status, 2) << words[1];
        EXPECT_THAT(outcome.err, testing::HasSubstr("choose another name")) << words[1];
        EXPECT_EQ(allContents(), before) << words[1];
    }

    ScratchDir scratch;
};

TEST_F(Overwriting, AnInputIsKnownByAnySpellingOrHardLink) {
    photo("Yard.png");
    std::filesystem::create_hard_link(scratch.path("Yard.png"), scratch.path("hard.png"));
    for (const char* output : {"Yard.png", "yard.png", "YARD.PNG", "hard.png", "shots/../Yard.png"})
        expectRejected(footageLayerJson("l", "yard.png"), {"render", output});
}

TEST_F(Overwriting, AnInputIsKnownBySymbolicLinks) {
    SKIP_ON_WINDOWS();
    photo("Yard.png");
    std::filesystem::create_symlink(scratch.path("Yard.png"), scratch.path("soft.png"));
    std::filesystem::create_symlink(scratch.path(""), scratch.path("shots/up"));
    for (const char* output : {"soft.png", "shots/up/Yard.png"})
        expectRejected(footageLayerJson("l", "yard.png"), {"render", output});
    expectRejected(footageLayerJson("l", "soft.png"), {"render", "Yard.png"});
}

TEST_F(Overwriting, AFolderOrASequenceIsNeitherReplacedNorAddedTo) {
    photo("shots/IMG_0000.png");
    photo("shots/IMG_30000.png");
    for (const std::string& input :
         {std::string(R"({"id": "l", "kind": "stop_motion", "folder": "SHOTS"})"),
          footageLayerJson("l", "shots/img_#.png")}) {
        expectRejected(input, {"render", "shots/IMG_####.png"});
        expectRejected(input, {"render", "shots/IMG_####.png", "--frames", "5-9"});
    }
    expectRejected(footageLayerJson("l", "shots/IMG_30000.png"),
                   {"render", "shots/IMG_####.png", "--frames", "0-40000"});
}

TEST_F(Overwriting, SidecarsAndSegmentsCountAsOutputs) {
    for (const char* name : {"fx.intro.png", "fx.outro.motion.png", "fx.outro.0007.png"})
        photo(name);
    expectRejected(footageLayerJson("l", "fx.intro.png"), {"sheet", "fx.png", "--segments"});
    expectRejected(footageLayerJson("l", "fx.outro.motion.png"),
                   {"sheet", "fx.png", "--segments", "--motion-vectors"});
    expectRejected(footageLayerJson("l", "fx.outro.0007.png"),
                   {"render", "fx.####.png", "--segments"});
}

TEST_F(Overwriting, UnusedInputsAndFilesReadByAModelAreProtected) {
    photo("dot.png");
    scratch.write("m.gltf", R"({"asset": {"version": "2.0"}, "images": [{"uri": "dot.png"}]})");
    expectRejected(R"({"id": "e", "kind": "emitter", "draw": "point", "sprite": "dot.png"})",
                   {"render", "dot.png"});
    expectRejected(R"({"id": "m", "kind": "shape", "shape": "mesh", "mesh": "m.gltf"})",
                   {"render", "dot.png"});
}

TEST_F(Overwriting, AnExportReplacesNoSceneHoweverItIsWritten) {
    const std::vector<std::string> scenes{sceneText(""), "\xEF\xBB\xBF" + sceneText(""),
                                          R"({"format": "emberline", "version": 99, "objects": [)",
                                          R"({"audio": ")" + std::string(9000, 'a') +
                                              R"(", "format": "emberline"})"};
    for (const std::string& other : scenes) {
        scratch.write("fire.json", other);
        expectRejected("", {"sheet", "fire.png", "--grid", "1x1"});
        expectRejected("", {"export", "fire.json"});
    }
}

TEST_F(Overwriting, AnExportReplacesItsEarlierOutput) {
    const std::string file = scratch.write("s.ember.json", sceneText(""));
    for (const char* last : {"0-1", "0-2"})
        runEmberlineOrThrow(
            {"export", file, "-o", scratch.path("baked.ember.json"), "--frames", last});
    EXPECT_THAT(contentsOf(scratch.path("baked.ember.json")),
                testing::HasSubstr(R"("last_frame":2)"));
}

TEST_F(Overwriting, ASavedSceneReplacesOnlyASceneAndKeepsABackup) {
    photo("cat.png");
    scratch.write("package.json", R"({"name": "mine"})");
    for (const char* output : {"cat.png", "package.json"}) {
        expectRejected("", {"direct", output});
        expectRejected(R"({"id": "c", "kind": "character"})",
                       {"apply", output, "c", "Bake to keys"});
    }

    const std::string mesh = scratch.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    EXPECT_EQ(runEmberline({"import", mesh, "-o", scratch.path("package.json")}).status, 2);
    const std::string mine = scratch.write("mine.json", sceneText(""));
    for (int time = 0; time < 2; ++time) {
        runEmberlineOrThrow({"import", mesh, "-o", mine});
        EXPECT_EQ(contentsOf(mine + ".bak"), sceneText(""));
        EXPECT_EQ(sceneFile(mine)->objects().size(), 1U);
    }
}

} // namespace
} // namespace ember::test
