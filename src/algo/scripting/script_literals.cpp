#include "algo/scripting/script_literals.h"

#include "core/text.h"

#include <cctype>
#include <optional>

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

bool isNameLetter(unsigned char letter) {
    return std::isalnum(letter) || letter == '_';
}

/// The name of the function that `literal` is the first argument of; otherwise empty.
std::string_view functionBefore(std::string_view literal, std::string_view source) {
    const std::string_view before(source.data(), literal.data() - 1);
    const std::string_view call = before.substr(0, before.find_last_not_of("( \t\r\n") + 1);
    return {std::find_if_not(call.rbegin(), call.rend(), isNameLetter).base(), call.end()};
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
        if (function.empty() || functionBefore(literal, source) == function)
            found.emplace_back(literal);
    }
    return found;
}

std::string LiteralArgument::text() const {
    std::string plain;
    for (std::size_t at = 0; at < written.size(); ++at)
        plain += written[at] == '\\' && at + 1 < written.size() ? written[++at] : written[at];
    return plain;
}

std::vector<LiteralArgument> findLiteralArguments(std::string_view source) {
    std::vector<LiteralArgument> found;
    for (const std::string_view literal : findQuotedStrings(source)) {
        std::string_view function = functionBefore(literal, source);
        if (function.empty() && !found.empty()) {
            const std::string_view gap(found.back().written.end() + 1, literal.begin() - 1);
            if (gap.find_first_not_of(", \t\r\n") == std::string_view::npos)
                function = found.back().function;
        }
        if (!function.empty())
            found.push_back({function, literal});
    }
    return found;
}

std::vector<std::vector<double>> findNumberArguments(std::string_view source,
                                                     std::string_view function) {
    std::string code(source);
    std::erase_if(code, [](unsigned char letter) { return std::isspace(letter); });
    const std::string opening = std::string(function) + '(';

    std::vector<std::vector<double>> calls;
    for (std::size_t at = code.find(opening); at != std::string::npos;
         at = code.find(opening, at)) {
        at += opening.size();
        const std::vector<std::string> arguments =
            split(std::string_view(code).substr(at, code.find_first_of("()", at) - at), ',');
        std::vector<double> numbers;
        for (const std::string& argument : arguments) {
            if (const std::optional<double> number = parseNumber(argument))
                numbers.push_back(*number);
        }
        if (numbers.size() == arguments.size())
            calls.push_back(std::move(numbers));
    }
    return calls;
}

std::string escapeString(std::string_view text) {
    std::string escaped;
    for (const char letter : text) {
        if (letter == '"' || letter == '\'' || letter == '\\' || letter == '\n')
            escaped += '\\';
        escaped += letter;
    }
    return escaped;
}

bool usesName(std::string_view source, std::string_view name) {
    std::string code = ' ' + std::string(source) + ' ';
    for (const std::string_view literal : findQuotedStrings(source))
        std::fill_n(code.begin() + 1 + (literal.data() - source.data()), literal.size(), ' ');

    for (std::size_t at = code.find(name); at != std::string::npos; at = code.find(name, at + 1)) {
        if (!isNameLetter(code[at - 1]) && !isNameLetter(code[at + name.size()]))
            return true;
    }
    return false;
}

} // namespace ember::scripting
