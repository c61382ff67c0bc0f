#include "core/text.h"
#include "io/files/files.h"
#include "tests/support/exports.h"

#include <filesystem>

namespace ember::test {
namespace {

class InstalledRuntime : public testing::Test {
protected:
    void SetUp() override {
#ifndef NDEBUG
        GTEST_SKIP() << "only a release build is installed";
#endif

        shell("cmake --install \"$1\" --component runtime --strip --prefix usr",
              io::folderOf(emberlineExecutable()));
        runEmberlineOrThrow({"pack", presetFile("torch"), "-o", scratch.path("torch")});
    }

    /// Runs in the scratch folder, and returns the output.
    std::string shell(const std::string& script, const std::string& argument = {}) {
        const ProcessResult result = runProcess(
            "env", {"--chdir", scratch.path(""), "bash", "-ec", script, "bash", argument});
        EXPECT_EQ(result.status, 0) << script << "\n" << result.out << result.err;
        return result.out;
    }

    ScratchDir scratch;
};

TEST_F(InstalledRuntime, IsSmallAndNeedsAndExportsNothingElse) {
    const std::string library = scratch.path("usr/lib/libemberline-runtime.so");
    EXPECT_LE(std::filesystem::file_size(library), 2U << 20U);
    for (const std::string& needed :
         split(shell(R"(objdump -p "$1" | awk '/NEEDED/ { printf "%s%s", gap, $2; gap = " " }')",
                     library),
               ' '))
        EXPECT_THAT(needed,
                    testing::ContainsRegex("^(libc|libm|libgcc_s|libstdc\\+\\+)\\.|^ld-linux"));
    EXPECT_EQ(shell(R"(nm -Dj --defined-only "$1" | sort)", library),
              shell(R"(grep -oP 'ember[A-Z]\w+(?=\()' usr/include/emberline.h | sort -u)"));
}

TEST_F(InstalledRuntime, PlaysTheManualsExampleThroughPkgConfigAndCMake) {
    shell(R"(sed -n '/^```c$/,/^```$/ { /^```$/q; /^```/!p }' "$1" >game.c)",
          sourcePath("docs/runtime.md"));
    scratch.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.22)
        project(Game C)
        find_package(Emberline REQUIRED)
        add_executable(game game.c)
        target_link_libraries(game Emberline::runtime))");
    const std::string output =
        shell(R"(export PKG_CONFIG_PATH=usr/lib/pkgconfig LD_LIBRARY_PATH=usr/lib
        cc -std=c99 -Wall -Werror game.c $(pkg-config --cflags --libs emberline-runtime) -o game && ./game)");
    EXPECT_THAT(output, testing::ContainsRegex("^[1-9][0-9]* batches"));
    EXPECT_EQ(shell("cmake -B out -G Ninja -DCMAKE_PREFIX_PATH=$PWD/usr >&2 && cmake --build out "
                    ">&2 && out/game"),
              output);
}

} // namespace
} // namespace ember::test
