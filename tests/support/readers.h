#pragma once

#include <functional>
#include <map>
#include <string>

namespace ember::test {

/// Whether it accepted the bytes. It throws if it accepts them and then breaks a promise.
using Reader = std::function<bool(const std::string& bytes)>;

/// The parsers that we wrote, by their folders in `tests/fuzz/seeds`.
const std::map<std::string, Reader>& allReaders();

} // namespace ember::test
