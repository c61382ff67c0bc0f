#pragma once

#include <optional>
#include <string>
#include <vector>

/// Helpers for parsing text formats, tolerant of the ways in which real files are saved.
namespace ember::io {

bool hasUtf16Mark(std::string_view bytes);

/// Converts UTF-8, UTF-16 or Latin-1, with any line ends and any byte-order mark, to UTF-8 with
/// line feeds.
std::string normalizeText(std::string_view bytes);

std::vector<std::string_view> splitLines(std::string_view text);
std::vector<std::string_view> splitWords(std::string_view line);
std::string_view trimmed(std::string_view text);

/// Accepts a decimal point or a decimal comma.
std::optional<double> parseLenientNumber(std::string_view text);

/// Throws a `ReadException`. Lines count from 0 here, and from 1 in the message.
[[noreturn]] void failAtLine(std::size_t line, const std::string& cause);

/// Parses as `parseLenientNumber` does. Throws if `text` is not a number within ±1e12.
double parseNumberAtLine(std::size_t line, std::string_view text);

/// Compares a header's frame count with the number of frames found. A difference of one is common,
/// and is returned as a warning. A larger difference throws.
std::string checkFrameCount(std::size_t line, double declared, std::size_t found);

} // namespace ember::io
