#pragma once

#include <functional>
#include <map>
#include <string>

namespace ember::test {

/// Returns whether the parser accepted the bytes. Throws if accepted input violates an invariant.
using FuzzReader = std::function<bool(const std::string& bytes)>;

/// Emberline's own parsers, keyed by their folder names in `tests/fuzz/seeds`.
const std::map<std::string, FuzzReader>& allFuzzReaders();

} // namespace ember::test
