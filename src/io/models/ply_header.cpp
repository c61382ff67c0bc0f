#include "io/models/ply_header.h"

#include "core/text.h"
#include "io/files/text_lines.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace ember::io {

namespace {

/// The keyword counts only on a line of its own. Assimp would look for such a line for ever.
std::size_t findPlyHeaderEnd(std::string_view bytes) {
    constexpr std::string_view keyword = "end_header";
    std::size_t at = bytes.find(keyword);
    while (at != std::string_view::npos) {
        const std::size_t begin = bytes.find_last_of("\r\n", at) + 1;
        const std::size_t end = bytes.find_first_of("\r\n", at);
        if (bytes.find_first_not_of(" \t", begin) == at &&
            bytes.find_first_not_of(" \t", at + keyword.size()) == end)
            break;
        at = bytes.find(keyword, end);
    }
    return at;
}

} // namespace

void normalizePlyHeader(std::string& bytes) {
    if (bytes.find('\n') == std::string::npos)
        std::replace(bytes.begin(), bytes.end(), '\r', '\n');
    if (const std::size_t end = findPlyHeaderEnd(bytes); end != std::string::npos)
        bytes.replace(0, end, normalizeText(std::string_view(bytes).substr(0, end)));
}

std::optional<std::string> validatePlyHeader(const std::string& bytes) {
    const std::size_t end = findPlyHeaderEnd(bytes);
    if (end == std::string::npos)
        return "its header does not end";

    // Assimp also skips any header line that it cannot parse, which silently loses the faces.
    const std::vector<std::string_view> lines = splitLines(std::string_view(bytes).substr(0, end));
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const std::string_view line = trimmed(lines[i]);
        const auto isNonPrintable = [](unsigned char letter) {
            return letter > '~' || (letter < ' ' && letter != '\t');
        };
        if (!line.starts_with("comment") && !line.starts_with("obj_info") &&
            std::ranges::any_of(line, isNonPrintable))
            return fmt::format(
                "line {} has a character that is not plain ASCII, such as a no-break space", i + 1);
    }

    double declaredElements = 0;
    bool isText = false;
    std::set<std::string_view> elements;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const std::vector<std::string_view> words = splitWords(lines[i]);
        if (words.size() >= 2 && words[0] == "format")
            isText = words[1] == "ascii";
        if (words.empty() || words[0] != "element")
            continue;

        // Assimp would take a name that starts with a digit for the count.
        if (words.size() < 3 || (words[1][0] >= '0' && words[1][0] <= '9'))
            return fmt::format("line {} should give an element's name and then its count", i + 1);

        // Assimp allocates for the first, and then writes the second there as well.
        if (!elements.insert(words[1] == "tristrips" ? "face" : words[1]).second)
            return fmt::format("line {} declares {} a second time", i + 1, inQuotes(words[1]));

        // Assimp would read the digits that start "100x", and a negative count would hide another.
        const std::optional<double> count = parseNumber(words[2]);
        if (!count || words[2].find_first_not_of("0123456789") != std::string_view::npos)
            return fmt::format("line {} should give a count of elements, but has {}", i + 1,
                               inQuotes(words[2]));
        declaredElements += *count;
    }

    const auto body = std::string_view(bytes).substr(end);
    const auto maxElements =
        isText ? std::count(body.begin(), body.end(), '\n') : std::ssize(body) / 3;
    if (declaredElements > static_cast<double>(maxElements))
        return "it is cut short: its header declares more elements than it holds";
    return std::nullopt;
}

} // namespace ember::io
