#include "algo/scripting/script_names.h"

#include "algo/scripting/script_literals.h"

#include <algorithm>
#include <cctype>
#include <set>

namespace ember::scripting {
namespace {

bool isDottedNameLetter(unsigned char letter) {
    return std::isalnum(letter) || letter == '_' || letter == '.';
}

/// The source with its quoted strings, comparisons and concatenations replaced by spaces.
std::string withoutStringsOrOperators(const std::string& source) {
    std::string code = source;
    for (const std::string_view literal : findQuotedStrings(source))
        std::fill_n(code.begin() + (literal.data() - source.data()), literal.size(), ' ');
    for (const char* token : {"==", "~=", "<=", ">=", ".."}) {
        for (std::size_t at = code.find(token); at != std::string::npos; at = code.find(token, at))
            code[at] = code[at + 1] = ' ';
    }
    return code;
}

} // namespace

std::vector<std::string> findGlobalNames(const std::string& source) {
    static const std::set<std::string> keywords{
        "and",    "or",  "not",    "true",  "false", "nil",    "if",    "then", "else",
        "elseif", "end", "return", "while", "do",    "repeat", "until", "break"};
    static const std::set<std::string> declarations{"local", "function", "for", "goto"};

    const std::string code = withoutStringsOrOperators(source);
    for (const char* token : {"=", "--", "[[", "::"}) {
        if (code.find(token) != std::string::npos)
            return {};
    }

    std::vector<std::string> names;
    for (auto begin = std::ranges::find_if(code, isDottedNameLetter); begin != code.end();) {
        const auto end = std::find_if_not(begin, code.end(), isDottedNameLetter);
        std::string word(begin, end);
        if (declarations.contains(word))
            return {};

        const bool isName = word.find_first_of(".0123456789") != 0 && !word.ends_with('.');
        if (isName && !keywords.contains(word))
            names.push_back(std::move(word));
        begin = std::find_if(end, code.end(), isDottedNameLetter);
    }
    return names;
}

} // namespace ember::scripting
