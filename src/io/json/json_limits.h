#pragma once

#include "core/result.h"

#include <limits>
#include <map>
#include <optional>
#include <string_view>

namespace ember {

constexpr std::size_t deepestNesting = 64;
constexpr std::size_t mostJsonValues = 16'000'000;

struct ListLimits {
    /// By the name of a field: how many entries all the lists of that name may have together.
    std::map<std::string_view, std::size_t> totals{};
    std::size_t anyOther = std::numeric_limits<std::size_t>::max();
};

/// The first place where a text passes a limit. It only counts brackets and commas, so it is many
/// times quicker than parsing. Mistakes of syntax are left for the parser to find.
std::optional<Error> findExcess(std::string_view text, const ListLimits& limits);

} // namespace ember
