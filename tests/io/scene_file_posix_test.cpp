#include "io/files/scene_file.h"
#include "tests/support/scenes.h"

#include <sys/resource.h>

#include <clocale>
#include <csignal>
#include <filesystem>

namespace ember::test {
namespace {

TEST(SceneFile, ADecimalCommaLocaleChangesNoByte) {
    const ScratchDir scratch;
    if (runProcess("localedef", {"-i", "de_DE", "-f", "UTF-8", scratch.path("de_DE.UTF-8")})
            .status != 0)
        GTEST_SKIP() << "a German locale cannot be made; install the locales package";

    const std::string path = sourcePath("assets/examples/spark-trail.ember.json");
    setenv("LOCPATH", scratch.path("").c_str(), 1);
    std::locale::global(std::locale("de_DE.UTF-8"));
    const std::string point = std::localeconv()->decimal_point;
    const Result<> saved = io::saveScene(*sceneFile(path), scratch.path("saved.json"));
    std::locale::global(std::locale::classic());

    ASSERT_EQ(point, ",");
    ASSERT_TRUE(saved);
    EXPECT_EQ(contentsOf(scratch.path("saved.json")), contentsOf(path));
    const ProcessResult plain = runEmberline({"sample", path, "--time", "0.25"}, {"LC_ALL=C"});
    EXPECT_EQ(plain.status, 0) << plain.err;
    EXPECT_EQ(runEmberline({"sample", path, "--time", "0.25"}, {"LC_ALL=de_DE.UTF-8"}).out,
              plain.out);
    unsetenv("LOCPATH");
}

TEST(SceneFile, AFailedSaveLeavesTheOldFileWhole) {
    const ScratchDir scratch;
    const std::string path = scratch.write("scene.json", "the old scene");

    // A limit on file size fails the write part way, as a full disk does.
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tiny{100, usual.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tiny);
    const Result<> saved = io::saveScene(*sceneFile(bundledSceneFiles()[0]), path);
    setrlimit(RLIMIT_FSIZE, &usual);

    ASSERT_FALSE(saved);
    EXPECT_EQ(saved.error().file, path);
    EXPECT_EQ(contentsOf(path), "the old scene");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path("")), {}), 1);
}

} // namespace
} // namespace ember::test
