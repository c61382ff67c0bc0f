#include "core/os/child_process.h"

#include "tests/support/exports.h"
#include "tests/support/scenes.h"

namespace ember::test {
namespace {

constexpr std::chrono::seconds childTimeout(60);

TEST(ChildProcess, GivesItsOutputAndThenSaysThatItHasEnded) {
    const std::string expected = runEmberlineOrThrow({"schema"}).out;
    ChildProcess child({emberlineExecutable(), "schema"});
    std::string output(expected.size(), ' ');
    ASSERT_TRUE(child.read(output, childTimeout));
    EXPECT_EQ(output, expected);
    EXPECT_FALSE(child.read(output, childTimeout));
}

TEST(ChildProcess, PassesAnArgumentAsItIs) {
    const std::string name = R"(a "火" \\"b\ é.json\)";
    ChildProcess child({emberlineExecutable(), "check", name});
    std::string output(1, ' ');
    EXPECT_FALSE(child.read(output, childTimeout));
    EXPECT_THAT(child.takeErrorOutput(), testing::StartsWith(name + ": "));
}

TEST(ChildProcess, ThatCannotStartHasNoOutput) {
    std::string output(1, ' ');
    EXPECT_FALSE(ChildProcess({sourcePath("absent")}).read(output, childTimeout));
}

} // namespace
} // namespace ember::test
