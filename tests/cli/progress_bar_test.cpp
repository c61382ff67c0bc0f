#include "cli/progress_bar.h"
#include "core/text.h"

#include <gmock/gmock.h>

#include <sstream>

namespace ember::test {
namespace {

TEST(ProgressBar, CoversItsLastLineWithPlainText) {
    std::ostringstream out;
    cli::ProgressBar bar(out, true);
    for (int done = 1; done <= 3; ++done)
        bar.show(done, 3);
    const std::vector<std::string> lines = split(out.str().substr(1), '\r');
    ASSERT_EQ(lines.size(), 3U);
    EXPECT_THAT(lines[1], testing::EndsWith(" s left"));
    EXPECT_THAT(lines[2], testing::HasSubstr("100%  3/3 frames "));
    EXPECT_EQ(lines[2].size(), lines[1].size());
}

} // namespace
} // namespace ember::test
