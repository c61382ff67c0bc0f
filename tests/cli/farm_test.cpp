#include "cli/farm.h"
#include "tests/support/exports.h"
#include "tests/support/random_edits.h"

#include <rapidcheck/gtest.h>

#include <filesystem>

/// `scripts/farm-demo` does the same through a real Slurm.
namespace ember::test {
namespace {

RC_GTEST_PROP(ShellWords, ComeThroughAShellUnchanged, (unsigned seed)) {
    SeededRandom rng(seed);
    const ArgList pieces{" ", "'",  "\"", "%", "$(true)", "`", "\\", "-",
                         "é", "\n", "*",  "#", "~",       "a", "!"};
    std::string word;
    for (std::size_t count = rng.below(8); count > 0; --count)
        word += rng.pick(pieces);
    RC_ASSERT(runProcess("sh", {"-c", "printf '<%s>' " + cli::shellQuote(word)}).out ==
              '<' + word + '>');
}

class Farm : public testing::Test {
protected:
    /// Puts a mock `sbatch` first on the path, which records its arguments and then runs `work`.
    ArgList mockSbatch(const std::string& work) {
        const std::string program = scratch.write(
            "sbatch", "#!/bin/sh\necho \"$@\" >>\"$(dirname \"$0\")/calls\"\n" + work + '\n');
        std::filesystem::permissions(program, std::filesystem::perms::owner_all);
        return {"PATH=" + scratch.path("") + ":/usr/bin:/bin"};
    }

    ScratchDir scratch;
    std::string odd = "-it's \"50%j\" $(é) `x`";
    std::string file = scratch.write(
        odd + ".ember.json",
        sceneText(
            R"json({"id": "-$(it's)", "kind": "emitter", "rate": 99, "spread": 50, "size": 0.3})json"));
    ArgList options{file,
                    "--frames",
                    "0-5",
                    "--size",
                    "48x32",
                    "--only=-$(it's)",
                    "--set=-$(it's).speed=3",
                    "--shutter",
                    "90.5"};
};

TEST_F(Farm, SubmitsAnArrayAndThenAJobThatAssembles) {
    const ArgList path = mockSbatch(R"sh(for script; do :; done
        for task in $(seq "$(sed -n 's/^#SBATCH --array=1-//p' "$script" | grep . || echo 1)"); do
            SLURM_ARRAY_TASK_ID=$task sh "$script" || exit
        done; echo '42;cluster')sh");
    const std::string output = scratch.path(odd + '/' + odd + ".png");
    const ArgList sheet = options + ArgList{"--grid", "3x2", "--loop", "--godot", "none"};
    const ProcessResult outcome = runEmberline(
        ArgList{"farm", "-o", output, "--shards", "4", "--sbatch=--partition=fast"} + sheet, path);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, testing::StartsWith("frames: 42\nassemble: 42\n"));
    EXPECT_EQ(contentsOf(scratch.path("calls")),
              "--partition=fast --parsable frames.sh\n"
              "--partition=fast --dependency=afterok:42 --parsable assemble.sh\n");

    runEmberlineOrThrow(ArgList{"sheet", "-o", scratch.path("direct.png")} + sheet);
    EXPECT_EQ(contentsOf(output), contentsOf(scratch.path("direct.png")));
}

TEST_F(Farm, ADryRunWritesNothingAndPrintsAScriptThatWorks) {
    const std::string script =
        runEmberlineOrThrow(ArgList{"farm", "--dry-run", "--shards", "3", "-o",
                                    scratch.path("out/" + odd + "#.png")} +
                            options)
            .out;
    EXPECT_EQ(filesUnder(scratch.path("")).size(), 1U);
    EXPECT_THAT(script, testing::HasSubstr("#SBATCH --array=1-3\n"));

    ASSERT_EQ(runProcess("sh", {"-c", "cd \"$0\"\n" + script, scratch.path("")},
                         {"SLURM_ARRAY_TASK_ID=2"})
                  .status,
              0);
    EXPECT_THAT(filesUnder(scratch.path("out")),
                testing::ElementsAre(odd + "2.png", odd + "5.png"));
    runEmberlineOrThrow(ArgList{"render", "-o", scratch.path("#.png")} + options);
    EXPECT_EQ(contentsOf(scratch.path("out/" + odd + "5.png")), contentsOf(scratch.path("5.png")));
}

TEST_F(Farm, FitsSlurmsDefaultArrayAndForwardsNonDefaultSheetOptions) {
    const ArgList farm{"farm", file, "--dry-run", "--shards", "5000", "--frames"};
    EXPECT_THAT(
        runEmberlineOrThrow(farm + ArgList{"0-4999", "-o", scratch.path("#.png")}).out,
        testing::AllOf(testing::HasSubstr("--array=1-1000\n"), testing::HasSubstr("ID/1000\"")));
    EXPECT_THAT(runEmberlineOrThrow(farm + ArgList{"0-3", "-o", scratch.path("a.png"), "--sheet",
                                                   "--blend-space", "linear", "--allow-missing"})
                    .out,
                testing::AllOf(testing::HasSubstr("--blend-space linear"),
                               testing::HasSubstr("--allow-missing")));
}

TEST_F(Farm, SaysWhenSlurmIsMissingOrRejectsTheJob) {
    const ArgList farm = ArgList{"farm", "-o", scratch.path("a.mp4")} + options;
    EXPECT_THAT(runEmberline(farm, {"PATH=" + scratch.path("")}).err,
                testing::HasSubstr("needs Slurm's sbatch"));
    const ProcessResult refused =
        runEmberline(farm, mockSbatch("echo 'no such partition' >&2; exit 1"));
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.err, testing::HasSubstr("a.mp4: was refused: no such partition"));
}

TEST_F(Farm, LeavesAnUnsetGridToTrimming) {
    const ArgList farm{"farm", file, "--dry-run", "--sheet", "--trim", "-o", scratch.path("a.png")};
    EXPECT_THAT(
        runEmberlineOrThrow(farm).out,
        testing::Not(testing::AnyOf(testing::HasSubstr("--grid"), testing::HasSubstr("--size"))));
    EXPECT_THAT(runEmberlineOrThrow(farm + ArgList{"--grid", "8x8"}).out,
                testing::HasSubstr("--grid 8x8"));
}

} // namespace
} // namespace ember::test
