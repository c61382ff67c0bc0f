#include "algo/scripting/arithmetic.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>

namespace ember::scripting {
namespace {

/// Also bounds the depth of recursion.
constexpr std::size_t maxArithmeticLength = 500;

/// A recursive descent parser. A syntax error yields NaN, which every operation propagates.
class ArithmeticParser {
public:
    explicit ArithmeticParser(std::string_view text) : rest_(text) {}

    double parseAll() {
        const double value = sum();
        skipSpaces();
        return rest_.empty() ? value : NAN;
    }

private:
    void skipSpaces() {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
    }

    bool accept(char symbol) {
        skipSpaces();
        if (!rest_.starts_with(symbol))
            return false;
        rest_.remove_prefix(1);
        return true;
    }

    double sum() {
        double value = product();
        while (true) {
            if (accept('+'))
                value += product();
            else if (accept('-'))
                value -= product();
            else
                return value;
        }
    }

    double product() {
        double value = power();
        while (true) {
            if (accept('*'))
                value *= power();
            else if (accept('/'))
                value /= power();
            else
                return value;
        }
    }

    double power() {
        if (accept('-'))
            return -power();
        if (accept('+'))
            return power();

        const double base = operand();
        if (!accept('^'))
            return base;
        const double exponent = power();
        return std::isnan(base + exponent) ? NAN : std::pow(base, exponent);
    }

    double operand() {
        if (accept('(')) {
            const double value = sum();
            return accept(')') ? value : NAN;
        }
        double value = NAN;
        const char* end = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value).ptr;
        rest_.remove_prefix(end - rest_.data());
        return value;
    }

    std::string_view rest_;
};

/// Replaces decimal commas, and the typographic signs found in pasted text, with ASCII.
std::string toAsciiArithmetic(std::string_view text) {
    static constexpr std::array<std::pair<std::string_view, char>, 6> signs{
        {{",", '.'}, {"−", '-'}, {"–", '-'}, {"×", '*'}, {"÷", '/'}, {"\u00a0", ' '}}};
    std::string plain(text);
    for (const auto& [sign, ascii] : signs) {
        for (std::size_t at = plain.find(sign); at != std::string::npos; at = plain.find(sign, at))
            plain.replace(at, sign.size(), 1, ascii);
    }
    return plain;
}

} // namespace

std::optional<double> evaluateArithmetic(std::string_view text) {
    if (text.size() > maxArithmeticLength)
        return std::nullopt;

    const double value = ArithmeticParser(toAsciiArithmetic(text)).parseAll();
    return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

} // namespace ember::scripting
