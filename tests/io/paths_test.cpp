#include "io/scene/paths.h"

#include "tests/support/scenes.h"

namespace ember::test {
namespace {

TEST(ScenePaths, AreNormalWhateverTheSeparator) {
    EXPECT_EQ(io::absolutePath(R"(..\art\火 é.png)", "/job/scenes"), "/job/art/火 é.png");
    EXPECT_EQ(io::absolutePath("./shots/", "/job"), "/job/shots");
    EXPECT_EQ(io::relativePath("/job/art/火 é.png", "/job/scenes"), "../art/火 é.png");
}

TEST(ScenePaths, KeepTheServerOfANetworkShare) {
    EXPECT_EQ(io::absolutePath("../art/a.png", "//nas/job/scenes"), "//nas/job/art/a.png");
    EXPECT_EQ(io::absolutePath(R"(\\nas\job\a.png)", "/home"), "//nas/job/a.png");
    EXPECT_EQ(io::relativePath("//nas/job/art/a.png", "//nas/job/scenes"), "../art/a.png");
    EXPECT_EQ(io::relativePath("//other/job/a.png", "//nas/job"), "//other/job/a.png");
}

} // namespace
} // namespace ember::test
