#pragma once

#include "core/result.h"

#include <limits>
#include <map>
#include <optional>
#include <string_view>

namespace ember {

constexpr std::size_t deepestNesting = 64;
constexpr std::size_t mostJsonValues = 16'000'000;

/// Limits on the number of entries in JSON arrays.
struct ListLimits {
    /// By field name: the maximum total number of entries in all arrays of that name.
    std::map<std::string_view, std::size_t> totals{};
    std::size_t anyOther = std::numeric_limits<std::size_t>::max();
};

/// Returns an error for the first limit that `text` exceeds. This only counts brackets and commas,
/// so it is many times faster than parsing. Syntax errors are left to the parser.
std::optional<Error> findExcess(std::string_view text, const ListLimits& limits);

} // namespace ember
