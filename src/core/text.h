#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ember {

/// Changes ASCII letters only, whatever the locale.
std::string lowercase(std::string_view text);

/// "inherit_velocity" becomes "Inherit velocity".
std::string labelFor(std::string_view key);

/// "an emitter", "a shape".
std::string withArticle(std::string_view noun);

/// Returns `text` in double quotes, truncated and with control characters replaced, so that it is
/// safe to print on one terminal line.
std::string inQuotes(std::string_view text);

std::vector<std::string> split(std::string_view text, char separator);

/// Parses all of `text` as a finite number with a decimal point, whatever the locale.
std::optional<double> parseNumber(std::string_view text);

/// The end of an error message: `; did you mean "lifetime"?`, or nothing if no name is close.
std::string didYouMean(std::string_view given, const std::vector<std::string>& names);

/// Like `didYouMean`, but lists all the names if none is close.
std::string didYouMeanOrList(std::string_view given, const std::vector<std::string>& names);

/// Whether all of `text` matches `pattern`, in which `*` stands for any text.
bool matchesWildcard(std::string_view text, std::string_view pattern);

} // namespace ember
