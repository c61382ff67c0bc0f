#include "algo/procedural/l_system.h"

#include "algo/agents/decision_making.h"
#include "core/hash.h"
#include "core/portable_math.h"
#include "core/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember::procedural {
namespace {

/// `portable::pow` for any base. A negative number's fractional power is 0.
double signedPower(double base, double exponent) {
    if (exponent == 0)
        return 1;
    if (base >= 0 || exponent != std::floor(exponent))
        return portable::pow(base, exponent);
    return (std::fmod(exponent, 2) == 0 ? 1 : -1) * portable::pow(-base, exponent);
}

constexpr std::size_t maxLSystemBytes = 4096;
constexpr int maxFormulaDepth = 32;

/// The cost is proportional to the characters of rules tried, so that long rules cannot make a
/// short string slow.
constexpr std::size_t maxDerivationCost = 40'000'000;

using Formula = LSystem::Formula;

struct RuleParseError {
    scripting::ScriptError error;
};

bool isNameLetter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_';
}

class RuleParser {
public:
    RuleParser(std::string_view line, int number)
        : line_(line.substr(0, line.find('#'))), lineNumber_(number) {}

    bool isAtEnd() { return peek() == 0; }

    std::vector<LSystem::ModulePattern> axiom() {
        if (const std::size_t arrow = line_.find("->"); arrow != std::string_view::npos) {
            position_ = arrow;
            fail("the first line must be the axiom (the starting symbols), not a rule");
        }
        std::vector<LSystem::ModulePattern> all = patterns();
        if (!isAtEnd())
            fail("only a rule has a weight");
        return all;
    }

    LSystem::Rule rule() {
        LSystem::Rule read{symbol()};
        for (bool more = accept("("); more; more = accept(",") || (expect(")"), false)) {
            if (names_.size() == Module::maxParameters || !isNameLetter(peek()))
                fail("expected a parameter's name; a symbol has at most four parameters");
            names_.push_back(name());
        }
        read.parameterCount = names_.size();
        if (accept(":"))
            read.condition = formula(0);
        expect("->");
        read.successor = patterns();
        if (accept("@"))
            read.weight = number();
        if (!isAtEnd())
            fail("expected the end of the line");
        return read;
    }

private:
    [[noreturn]] void fail(const std::string& cause) const {
        throw RuleParseError{
            {.line = lineNumber_, .cause = cause, .column = static_cast<int>(position_) + 1}};
    }

    char peek() {
        position_ = std::min(line_.find_first_not_of(" \t\r", position_), line_.size());
        return position_ < line_.size() ? line_[position_] : '\0';
    }

    bool accept(std::string_view text) {
        const bool isThere = peek() != 0 && line_.substr(position_).starts_with(text) &&
                             (text != "-" || !line_.substr(position_).starts_with("->"));
        position_ += isThere ? text.size() : 0;
        return isThere;
    }

    void expect(std::string_view text) {
        if (!accept(text))
            fail("expected " + inQuotes(text));
    }

    char symbol() {
        const char letter = peek();
        if (!isNameLetter(letter) &&
            std::string_view("+-&^\\/|[]!").find(letter) == std::string_view::npos)
            fail("expected a letter, a turn or a bracket");
        ++position_;
        return letter;
    }

    std::string name() {
        const std::size_t start = position_;
        while (position_ < line_.size() && isNameLetter(line_[position_]))
            ++position_;
        return std::string(line_.substr(start, position_ - start));
    }

    double number() {
        peek();
        const std::size_t end =
            std::min(line_.find_first_not_of("0123456789.", position_), line_.size());
        const std::optional<double> parsed = parseNumber(line_.substr(position_, end - position_));
        if (!parsed)
            fail("expected a number");
        position_ = end;
        return *parsed;
    }

    std::vector<LSystem::ModulePattern> patterns() {
        std::vector<LSystem::ModulePattern> all;
        std::vector<std::size_t> open;
        while (!isAtEnd() && peek() != '@') {
            if (peek() == ']' && open.empty())
                fail("this bracket closes nothing");
            if (peek() == ']')
                open.pop_back();
            else if (peek() == '[')
                open.push_back(position_);
            LSystem::ModulePattern& pattern = all.emplace_back(LSystem::ModulePattern{symbol()});
            for (bool more = accept("("); more; more = accept(",") || (expect(")"), false)) {
                if (pattern.arguments.size() == Module::maxParameters)
                    fail("a symbol has at most four parameters");
                pattern.arguments.push_back(formula(0));
            }
        }
        if (!open.empty()) {
            position_ = open.back();
            fail("this bracket is never closed");
        }
        return all;
    }

    /// Parses by precedence climbing. Comparisons give 1 for true and 0 for false.
    Formula formula(int minPrecedence) {
        struct Operator {
            std::string_view text;
            int precedence;
            double (*apply)(double, double);
        };
        static constexpr std::array<Operator, 11> operators{{
            {"&", 0, [](double a, double b) -> double { return a != 0 && b != 0; }},
            {"<=", 1, [](double a, double b) -> double { return a <= b; }},
            {">=", 1, [](double a, double b) -> double { return a >= b; }},
            {"<", 1, [](double a, double b) -> double { return a < b; }},
            {">", 1, [](double a, double b) -> double { return a > b; }},
            {"=", 1, [](double a, double b) -> double { return a == b; }},
            {"+", 2, [](double a, double b) { return a + b; }},
            {"-", 2, [](double a, double b) { return a - b; }},
            {"*", 3, [](double a, double b) { return a * b; }},
            {"/", 3, [](double a, double b) { return a / b; }},
            {"^", 5, signedPower},
        }};
        if (++depth_ > maxFormulaDepth)
            fail("this is nested too deeply");
        Formula left = term();
        while (true) {
            const auto* next =
                std::find_if(operators.begin(), operators.end(), [&](const Operator& each) {
                    return each.precedence >= minPrecedence && accept(each.text);
                });
            if (next == operators.end())
                break;
            left = [apply = next->apply, a = std::move(left), b = formula(next->precedence + 1)](
                       const Module& module, std::uint64_t& randomState) {
                const double first = a(module, randomState);
                return apply(first, b(module, randomState));
            };
        }
        --depth_;
        return left;
    }

    Formula term() {
        if (accept("-"))
            return [inner = formula(4)](const Module& module, std::uint64_t& randomState) {
                return -inner(module, randomState);
            };
        if (accept("(")) {
            Formula inner = formula(0);
            expect(")");
            return inner;
        }
        if (!isNameLetter(peek()))
            return [value = number()](const Module&, std::uint64_t&) { return value; };

        const std::string word = name();
        if (word == "random")
            return [](const Module&, std::uint64_t& randomState) {
                return hashToUnitInterval(randomState = hashCombine(randomState, 1));
            };
        const std::size_t index = std::find(names_.begin(), names_.end(), word) - names_.begin();
        if (index == names_.size()) {
            position_ -= word.size();
            fail(fmt::format("this rule has no parameter {}", inQuotes(word)));
        }
        return [index](const Module& module, std::uint64_t&) { return module.parameters[index]; };
    }

    std::string_view line_;
    int lineNumber_;
    std::size_t position_ = 0;
    int depth_ = 0;
    std::vector<std::string> names_;
};

void instantiateModules(const std::vector<LSystem::ModulePattern>& patterns, const Module& from,
                        std::uint64_t& randomState, std::vector<Module>& into) {
    for (const LSystem::ModulePattern& pattern : patterns) {
        Module& made = into.emplace_back(Module{pattern.symbol});
        for (const Formula& argument : pattern.arguments) {
            const double value = argument(from, randomState);
            made.parameters[made.parameterCount++] = std::abs(value) < 1e6 ? value : 0;
        }
    }
}

} // namespace

LSystem::LSystem(const std::string& text) : length_(text.size()) {
    try {
        if (text.size() > maxLSystemBytes)
            throw RuleParseError{
                {1, fmt::format("the rules are longer than {} bytes", maxLSystemBytes)}};
        int number = 0;
        for (const std::string& line : split(text, '\n')) {
            RuleParser parser(line, ++number);
            if (parser.isAtEnd())
                continue;
            if (axiom_.empty())
                axiom_ = parser.axiom();
            else
                rules_.push_back(parser.rule());
        }
    } catch (const RuleParseError& failure) {
        axiom_.clear();
        error_ = failure.error;
    }
}

Derivation LSystem::derive(int generations, std::uint64_t seed) const {
    Derivation derived;
    instantiateModules(axiom_, {}, seed, derived.modules);
    std::vector<double> weights(rules_.size());
    for (std::size_t cost = 0; derived.generations < generations; ++derived.generations) {
        cost += derived.modules.size() * std::max<std::size_t>(length_ / 8, 1);
        std::vector<Module> next;
        for (const Module& module : derived.modules) {
            if (next.size() > Derivation::maxModules || cost > maxDerivationCost)
                return derived;
            for (std::size_t i = 0; i < rules_.size(); ++i) {
                const Rule& rule = rules_[i];
                const bool matches = rule.symbol == module.symbol &&
                                     rule.parameterCount == module.parameterCount &&
                                     (!rule.condition || rule.condition(module, seed) != 0);
                weights[i] = matches ? rule.weight : 0;
            }
            if (const std::optional<std::size_t> picked =
                    agents::pickWeighted(weights, hashToUnitInterval(seed = hashCombine(seed, 1))))
                instantiateModules(rules_[*picked].successor, module, seed, next);
            else
                next.push_back(module);
        }
        const auto countOf = [&](char symbol) -> std::size_t {
            return std::ranges::count(next, symbol, &Module::symbol);
        };
        if (countOf('F') + countOf('L') + 6 * countOf('K') > Derivation::maxDrawnParts)
            break;
        derived.modules = std::move(next);
    }
    return derived;
}

} // namespace ember::procedural
