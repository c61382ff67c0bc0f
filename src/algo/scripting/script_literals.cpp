#include "algo/scripting/script.h"

namespace ember::scripting {
namespace {

/// The offset just past a long bracket, such as `[==[ … ]==]`, that opens at `at`. Nothing if no
/// long bracket opens there.
std::optional<std::size_t> endOfLongBracket(std::string_view source, std::size_t at) {
    const std::size_t second = source.find_first_not_of('=', at + 1);
    if (second >= source.size() || source[at] != '[' || source[second] != '[')
        return std::nullopt;
    const std::string closing = ']' + std::string(second - at - 1, '=') + ']';
    const std::size_t found = source.find(closing, second);
    return found == std::string_view::npos ? source.size() : found + closing.size();
}

} // namespace

std::vector<std::string_view> findQuotedStrings(std::string_view source) {
    std::vector<std::string_view> found;
    for (std::size_t at = 0; at < source.size();) {
        if (source.substr(at).starts_with("--")) {
            at = endOfLongBracket(source, at + 2).value_or(source.find_first_of("\r\n", at));
        } else if (source[at] == '"' || source[at] == '\'') {
            std::size_t end = at + 1;
            while (end < source.size() && source[end] != source[at])
                end += source[end] == '\\' ? 2 : 1;
            found.push_back(source.substr(at + 1, end - at - 1));
            at = end + 1;
        } else {
            at = (source[at] == '[' ? endOfLongBracket(source, at) : std::nullopt).value_or(at + 1);
        }
    }
    return found;
}

std::vector<std::string> findStringLiterals(const std::string& source, std::string_view function) {
    std::vector<std::string> found;
    for (const std::string_view literal : findQuotedStrings(source)) {
        const std::string_view before(source.data(), literal.data() - 1);
        const std::string_view call = before.substr(0, before.find_last_not_of("( \t") + 1);
        const auto beforeName =
            std::find_if_not(call.rbegin(), call.rend(), [](unsigned char letter) {
                return std::isalnum(letter) || letter == '_';
            });
        if (function.empty() || std::string_view(beforeName.base(), call.end()) == function)
            found.emplace_back(literal);
    }
    return found;
}

} // namespace ember::scripting
