#include "core/utf8_path.h"
#include "io/files/staged_files.h"
#include "tests/support/scenes.h"

#include <fstream>

namespace ember::test {
namespace {

TEST(StagedFiles, APathThatTheSystemForbidsIsRefusedBeforeAnythingIsWritten) {
    const ScratchDir scratch;
    std::map<std::string, std::string> causes{{scratch.path(std::string(300, 'a')), "too long"}};
    if (isWindows())
        causes = {{scratch.path(std::string(300, 'a')), "at most 255 characters"},
                  {scratch.path("what?.png"), "allows no ? in a name"},
                  {scratch.path("take: 2/a.png"), "allows no : in a name"},
                  {scratch.path("Aux.png"), R"(reserves the name "Aux.png")"},
                  {"B:\\a.png", "there is no drive B:"}};
    for (const auto& [path, cause] : causes) {
        const Result<std::string> reserved = io::StagedFiles().reserve(path);
        ASSERT_FALSE(reserved) << path;
        EXPECT_THAT(reserved.error().message, testing::HasSubstr(cause));
    }
    EXPECT_TRUE(io::StagedFiles().reserve(scratch.path("auxiliary é.png")));
}

TEST(StagedFiles, AFileThatIsOpenElsewhereIsReplacedOrKeptWithTheReason) {
    const ScratchDir scratch;
    const std::string path = scratch.write("a.png", "old");
    const std::ifstream reader(pathFromUtf8(path));
    const Result<> written = io::writeFileCreatingFolder(path, "new");
    EXPECT_EQ(contentsOf(path), isWindows() ? "old" : "new");
    EXPECT_EQ(written ? "" : written.error().message,
              isWindows() ? "cannot be written: it is open in another program, or is read-only"
                          : "");
}

} // namespace
} // namespace ember::test
