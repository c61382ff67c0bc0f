#pragma once

#include "core/result.h"

#include <limits>
#include <map>
#include <optional>
#include <string_view>

namespace ember::io {

constexpr std::size_t maxJsonDepth = 64;
constexpr std::size_t maxJsonValues = 16'000'000;

/// Limits on the number of entries in JSON arrays.
struct JsonArrayLimits {
    /// By field name: the maximum total number of entries in all arrays of that name.
    std::map<std::string_view, std::size_t> maxTotalByField{};
    std::size_t maxLength = std::numeric_limits<std::size_t>::max();
};

/// Returns an error for the first limit that `text` exceeds. This only counts brackets and commas,
/// so it is many times faster than parsing. Syntax errors are left to the parser.
std::optional<Error> checkJsonLimits(std::string_view text, const JsonArrayLimits& limits);

} // namespace ember::io
