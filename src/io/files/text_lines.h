#pragma once

#include <optional>
#include <string>
#include <vector>

/// For text formats, as people really save them.
namespace ember {

/// As UTF-8 with line feeds: from UTF-8, UTF-16 or Latin-1, with any line ends and any mark.
std::string plainText(std::string_view bytes);

std::vector<std::string_view> linesOf(std::string_view text);
std::vector<std::string_view> wordsOf(std::string_view line);
std::string_view trimmed(std::string_view text);

/// With a decimal point or a decimal comma.
std::optional<double> parseLooseNumber(std::string_view text);

/// Throws a `ReadFailure`. Lines count from 0 here, and from 1 in the message.
[[noreturn]] void failAtLine(std::size_t line, const std::string& cause);

/// A loose number of a size that motion could have, or else it fails.
double numberAtLine(std::size_t line, std::string_view text);

/// A count in a header that is out by one is a common slip, and is returned as a warning. Any
/// further out and it fails.
std::string checkFrameCount(std::size_t line, double declared, std::size_t found);

} // namespace ember
