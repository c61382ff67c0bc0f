#include "io/files/text_lines.h"

#include "core/text.h"
#include "io/json/json_node.h"

#include <QStringDecoder>
#include <fmt/format.h>

#include <algorithm>

namespace ember::io {
namespace {

constexpr std::string_view blankCharacters = " \t\f\v\x1a";

} // namespace

bool hasUtf16Mark(std::string_view bytes) {
    return bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
}

std::string normalizeText(std::string_view bytes) {
    const bool isUtf16 = hasUtf16Mark(bytes);
    QStringDecoder decoder(isUtf16 ? QStringDecoder::Utf16 : QStringDecoder::Utf8);
    QString text = decoder(QByteArrayView(bytes));
    if (decoder.hasError() && !isUtf16)
        text = QString::fromLatin1(QByteArrayView(bytes));
    return text.replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', '\n')
        .replace(QChar::Nbsp, ' ')
        .toStdString();
}

std::vector<std::string_view> splitLines(std::string_view text) {
    std::vector<std::string_view> lines;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find('\n', start), text.size());
        lines.push_back(text.substr(start, end - start));
        start = end + 1;
    }
    return lines;
}

std::vector<std::string_view> splitWords(std::string_view line) {
    std::vector<std::string_view> words;
    for (std::size_t start = line.find_first_not_of(blankCharacters); start < line.size();) {
        const std::size_t end = std::min(line.find_first_of(blankCharacters, start), line.size());
        words.push_back(line.substr(start, end - start));
        start = line.find_first_not_of(blankCharacters, end);
    }
    return words;
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(blankCharacters), text.size()));
    return text.substr(0, text.find_last_not_of(blankCharacters) + 1);
}

std::optional<double> parseLenientNumber(std::string_view text) {
    std::string plain(text.substr(text.starts_with('+') ? 1 : 0));
    std::replace(plain.begin(), plain.end(), ',', '.');
    return parseNumber(plain);
}

void failAtLine(std::size_t line, const std::string& cause) {
    throw ReadException({{}, fmt::format("line {}", line + 1), cause});
}

double parseNumberAtLine(std::size_t line, std::string_view text) {
    const std::optional<double> parsed = parseLenientNumber(text);
    if (!parsed || std::abs(*parsed) > 1e12)
        failAtLine(line, "expected a number, but found " + inQuotes(text));
    return *parsed;
}

std::string checkFrameCount(std::size_t line, double declared, std::size_t found) {
    const double surplus = static_cast<double>(found) - declared;
    const std::string mismatch =
        fmt::format("it says that it has {} frames, but has {}", declared, found);
    if (std::abs(surplus) > 1)
        failAtLine(line, mismatch + (surplus < 0 ? "; it may have been cut short" : ""));
    return surplus == 0 ? ""
                        : fmt::format("line {}: {}; the frames that are present are used", line + 1,
                                      mismatch);
}

} // namespace ember::io
