#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Finds what a script refers to, without running it.
namespace ember::scripting {

/// The quoted strings in a script, as written and without their quotes. Comments are skipped.
std::vector<std::string_view> findQuotedStrings(std::string_view source);

/// The quoted string literals in a script. With `function`, only literals that are the first
/// argument of a call to that function. They reveal a script's dependencies without running it.
std::vector<std::string> findStringLiterals(const std::string& source,
                                            std::string_view function = {});

/// A quoted string that is passed to a function, with only other quoted strings before it.
struct LiteralArgument {
    std::string_view function;
    std::string_view written; ///< Part of the source, without its quotes.

    /// The string, with escaped quotes and backslashes restored.
    std::string text() const;
};

std::vector<LiteralArgument> findLiteralArguments(std::string_view source);

/// The arguments of each call to `function` that has only numbers as its arguments.
std::vector<std::vector<double>> findNumberArguments(std::string_view source,
                                                     std::string_view function);

/// `text` as it is written between quotes.
std::string escapeString(std::string_view text);

/// Whether a name appears in the script as a whole word, outside its quoted strings.
bool usesName(std::string_view source, std::string_view name);

} // namespace ember::scripting
