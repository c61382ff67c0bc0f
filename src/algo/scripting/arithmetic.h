#pragma once

#include <optional>
#include <string_view>

namespace ember {

/// Works out what an artist types into a field, such as "2 * (1,5 + 3)": numbers with a decimal
/// point or comma, + − * / ^ and brackets. Nothing if it makes no sense or is not finite.
std::optional<double> evaluateArithmetic(std::string_view text);

} // namespace ember
