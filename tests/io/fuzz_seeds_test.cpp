#include "core/utf8_path.h"
#include "tests/support/fuzz_readers.h"
#include "tests/support/scenes.h"

#include <filesystem>

namespace ember::test {
namespace {

TEST(Fuzzing, EveryReaderAcceptsItsSeeds) {
    for (const auto& [name, reads] : allFuzzReaders()) {
        for (const auto& seed :
             std::filesystem::directory_iterator(sourcePath("tests/fuzz/seeds/" + name)))
            EXPECT_TRUE(reads(contentsOf(pathToUtf8(seed.path())))) << seed.path();
    }
}

} // namespace
} // namespace ember::test
