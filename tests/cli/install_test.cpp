#include "io/assets/image_file.h"
#include "io/files/files.h"
#include "tests/support/scenes.h"

#include <filesystem>

namespace ember::test {
namespace {

TEST(Install, TheInstalledProgramRendersAPresetFromAnotherFolder) {
    const ScratchDir scratch;
    const ProcessResult installed =
        runProcess("cmake", {"--install", io::folderOf(emberlineExecutable()), "--prefix",
                             scratch.path("usr")});
    ASSERT_EQ(installed.status, 0) << installed.err;
    for (const char* file :
         {"applications/emberline.desktop", "mime/packages/emberline.xml",
          "icons/hicolor/scalable/apps/emberline.svg", "man/man1/emberline.1.gz",
          "bash-completion/completions/emberline", "doc/emberline/docs/editor.md"})
        EXPECT_GT(std::filesystem::file_size(scratch.path("usr/share/") + file), 100U) << file;

    const ProcessResult rendered =
        runProcess("env", {"--chdir", scratch.path(""), "usr/bin/emberline", "render",
                           "usr/share/emberline/presets/campfire.ember.json", "--size", "64x48",
                           "-o", "a.png"});
    EXPECT_EQ(rendered.status, 0) << rendered.err;
    runEmberline({"render", sourcePath("assets/presets/campfire.ember.json"), "--size", "64x48",
                  "-o", scratch.path("b.png")});
    EXPECT_EQ(contentsOf(scratch.path("a.png")), contentsOf(scratch.path("b.png")));
}

TEST(Install, BashCompletesCommandsOptionsAndChoices) {
    const ScratchDir scratch;
    const std::string script = scratch.write("completion", runEmberline({"completion"}).out);
    const auto offers = [&](std::vector<std::string> words) {
        words.insert(
            words.begin(),
            {"-c",
             R"(. "$0"; COMP_WORDS=(emberline "$@"); COMP_CWORD=$#; _emberline; echo "${COMPREPLY[*]}")",
             script});
        return runProcess("bash", words).out;
    };
    EXPECT_EQ(offers({"sa"}), "sample\n");
    EXPECT_EQ(offers({"check", "a.json", "--s"}), "--set --strict\n");
    EXPECT_EQ(offers({"import", "--y-axis", ""}), "up down\n");
    EXPECT_EQ(offers({"render", "a"}), "\n");
}

TEST(Install, TheManPageHasEachCommandWithItsOptions) {
    EXPECT_THAT(runEmberline({"manual"}).out,
                testing::AllOf(testing::StartsWith(".TH EMBERLINE 1"),
                               testing::HasSubstr("\n.SS sheet\n"),
                               testing::HasSubstr(R"(\-\-grid CxR)"),
                               testing::HasSubstr(R"(\-o, \-\-output OUT)")));
}

} // namespace
} // namespace ember::test
