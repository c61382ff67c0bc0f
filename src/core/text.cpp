#include "core/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fast_float/fast_float.h>
#include <numeric>

namespace ember {
namespace {

constexpr std::size_t maxQuoteLength = 80;

std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

std::string lowercase(std::string_view text) {
    std::string lowered(text);
    for (char& letter : lowered) {
        if (letter >= 'A' && letter <= 'Z')
            letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lowered;
}

std::string labelFor(std::string_view key) {
    std::string label(key);
    std::replace(label.begin(), label.end(), '_', ' ');
    if (!label.empty() && label[0] >= 'a' && label[0] <= 'z')
        label[0] = static_cast<char>(label[0] - 'a' + 'A');
    return label;
}

std::string withArticle(std::string_view noun) {
    return fmt::format("{} {}", noun.find_first_of("aeiou") == 0 ? "an" : "a", noun);
}

std::string inQuotes(std::string_view text) {
    const auto continuesCharacter = [](unsigned char byte) { return (byte & 0xc0U) == 0x80U; };
    std::string shown = "\"";
    for (const char letter : text) {
        if (shown.size() > maxQuoteLength && !continuesCharacter(letter))
            return shown + "…\"";
        shown += static_cast<unsigned char>(letter) < ' ' ? '?' : letter;
    }
    return shown + '"';
}

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts(1);
    for (const char letter : text) {
        if (letter == separator)
            parts.emplace_back();
        else
            parts.back() += letter;
    }
    return parts;
}

std::optional<double> parseNumber(std::string_view text) {
    double number = 0;
    const char* end = text.data() + text.size();
    const auto read = fast_float::from_chars(text.data(), end, number);
    if (read.ec != std::errc() || read.ptr != end || !std::isfinite(number))
        return std::nullopt;
    return number;
}

std::string didYouMean(std::string_view given, const std::vector<std::string>& names) {
    const std::string wanted = lowercase(given.substr(0, maxQuoteLength));
    std::size_t bestDistance = std::max<std::size_t>(2, wanted.size() / 3) + 1;
    const std::string* best = nullptr;
    for (const std::string& name : names) {
        const std::size_t distance =
            editDistance(wanted, lowercase(name.substr(0, maxQuoteLength)));
        if (distance < bestDistance && !name.empty()) {
            bestDistance = distance;
            best = &name;
        }
    }
    return best ? fmt::format("; did you mean {}?", inQuotes(*best)) : "";
}

std::string didYouMeanOrList(std::string_view given, const std::vector<std::string>& names) {
    const std::string close = didYouMean(given, names);
    return close.empty() ? fmt::format("; use one of: {}", fmt::join(names, ", ")) : close;
}

bool matchesWildcard(std::string_view text, std::string_view pattern) {
    const std::vector<std::string> parts = split(pattern, '*');
    if (parts.size() == 1)
        return text == pattern;
    if (!text.starts_with(parts.front()))
        return false;

    text.remove_prefix(parts.front().size());
    for (std::size_t i = 1; i + 1 < parts.size(); ++i) {
        const std::size_t found = text.find(parts[i]);
        if (found == std::string_view::npos)
            return false;
        text.remove_prefix(found + parts[i].size());
    }
    return text.ends_with(parts.back());
}

} // namespace ember
