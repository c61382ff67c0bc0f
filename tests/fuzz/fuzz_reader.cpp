#include "tests/support/fuzz_readers.h"

#include <cstdint>
#include <cstdlib>

/// libFuzzer's entry, for the reader that EMBERLINE_READER names. See `scripts/fuzz`.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const char* const name = std::getenv("EMBERLINE_READER");
    ember::test::allFuzzReaders().at(name ? name : "scene")(std::string(data, data + size));
    return 0;
}
