#pragma once

#include <optional>
#include <string_view>

namespace ember::scripting {

/// Evaluates an expression typed into a numeric field, such as "2 * (1,5 + 3)". It accepts numbers
/// with a decimal point or comma, + − * / ^ and parentheses. Returns nothing if the text is
/// malformed or the result is not finite.
std::optional<double> evaluateArithmetic(std::string_view text);

} // namespace ember::scripting
