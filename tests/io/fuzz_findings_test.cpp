#include "tests/support/fuzz_readers.h"
#include "tests/support/scenes.h"

#include <filesystem>

namespace ember::test {
namespace {

/// Only a sanitizer detects some of the findings, so `scripts/sanitize` is the full check.
TEST(Fuzzing, EveryReaderAcceptsItsSeedsAndSurvivesPastFindings) {
    using std::filesystem::directory_iterator;
    for (const auto& [name, reads] : allFuzzReaders()) {
        for (const auto& seed : directory_iterator(sourcePath("tests/fuzz/seeds/" + name)))
            EXPECT_TRUE(reads(contentsOf(seed.path()))) << seed.path();
        std::error_code none;
        for (const auto& found :
             directory_iterator(sourcePath("tests/fuzz/findings/" + name), none))
            EXPECT_NO_THROW(reads(contentsOf(found.path()))) << found.path();
    }
}

} // namespace
} // namespace ember::test
