#include "algo/procedural/grammar.h"

#include "algo/agents/deciding.h"
#include "core/hash.h"
#include "core/portable_math.h"
#include "core/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember {
namespace {

constexpr std::size_t longestGrammar = 4096;
constexpr int deepestFormula = 32;

/// The cost is proportional to the characters of rules tried, so that long rules cannot make a
/// short string slow.
constexpr std::size_t mostEffort = 40'000'000;

using Formula = Grammar::Formula;

struct RuleFault {
    ScriptError error;
};

bool isNameLetter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_';
}

class RuleParser {
public:
    RuleParser(std::string_view line, int number)
        : line_(line.substr(0, line.find('#'))), number_(number) {}

    bool isAtEnd() { return peek() == 0; }

    std::vector<Grammar::Product> axiom() {
        if (const std::size_t arrow = line_.find("->"); arrow != std::string_view::npos) {
            at_ = arrow;
            fail("the first line must be the axiom (the starting symbols), not a rule");
        }
        std::vector<Grammar::Product> all = patterns();
        if (!isAtEnd())
            fail("only a rule has a weight");
        return all;
    }

    Grammar::Rule rule() {
        Grammar::Rule read{symbol()};
        for (bool more = takes("("); more; more = takes(",") || (expect(")"), false)) {
            if (names_.size() == Module::mostParameters || !isNameLetter(peek()))
                fail("expected a parameter's name; a symbol has at most four parameters");
            names_.push_back(name());
        }
        read.parameters = names_.size();
        if (takes(":"))
            read.condition = formula(0);
        expect("->");
        read.successor = patterns();
        if (takes("@"))
            read.weight = number();
        if (!isAtEnd())
            fail("expected the end of the line");
        return read;
    }

private:
    [[noreturn]] void fail(const std::string& cause) const {
        throw RuleFault{{.line = number_, .cause = cause, .column = static_cast<int>(at_) + 1}};
    }

    char peek() {
        at_ = std::min(line_.find_first_not_of(" \t\r", at_), line_.size());
        return at_ < line_.size() ? line_[at_] : '\0';
    }

    bool takes(std::string_view text) {
        const bool isThere = peek() != 0 && line_.substr(at_).starts_with(text) &&
                             (text != "-" || !line_.substr(at_).starts_with("->"));
        at_ += isThere ? text.size() : 0;
        return isThere;
    }

    void expect(std::string_view text) {
        if (!takes(text))
            fail("expected " + inQuotes(text));
    }

    char symbol() {
        const char letter = peek();
        if (!isNameLetter(letter) &&
            std::string_view("+-&^\\/|[]!").find(letter) == std::string_view::npos)
            fail("expected a letter, a turn or a bracket");
        ++at_;
        return letter;
    }

    std::string name() {
        const std::size_t start = at_;
        while (at_ < line_.size() && isNameLetter(line_[at_]))
            ++at_;
        return std::string(line_.substr(start, at_ - start));
    }

    double number() {
        peek();
        const std::size_t end = std::min(line_.find_first_not_of("0123456789.", at_), line_.size());
        const std::optional<double> parsed = parseNumber(line_.substr(at_, end - at_));
        if (!parsed)
            fail("expected a number");
        at_ = end;
        return *parsed;
    }

    std::vector<Grammar::Product> patterns() {
        std::vector<Grammar::Product> all;
        std::vector<std::size_t> open;
        while (!isAtEnd() && peek() != '@') {
            if (peek() == ']' && open.empty())
                fail("this bracket closes nothing");
            if (peek() == ']')
                open.pop_back();
            else if (peek() == '[')
                open.push_back(at_);
            Grammar::Product& pattern = all.emplace_back(Grammar::Product{symbol()});
            for (bool more = takes("("); more; more = takes(",") || (expect(")"), false)) {
                if (pattern.arguments.size() == Module::mostParameters)
                    fail("a symbol has at most four parameters");
                pattern.arguments.push_back(formula(0));
            }
        }
        if (!open.empty()) {
            at_ = open.back();
            fail("this bracket is never closed");
        }
        return all;
    }

    /// Parses by precedence climbing. Comparisons give 1 for true and 0 for false.
    Formula formula(int least) {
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
            {"^", 5, portable::pow},
        }};
        if (++depth_ > deepestFormula)
            fail("this is nested too deeply");
        Formula left = term();
        while (true) {
            const auto* next =
                std::find_if(operators.begin(), operators.end(), [&](const Operator& each) {
                    return each.precedence >= least && takes(each.text);
                });
            if (next == operators.end())
                break;
            left = [apply = next->apply, a = std::move(left),
                    b = formula(next->precedence + 1)](const Module& module, std::uint64_t& draws) {
                const double first = a(module, draws);
                return apply(first, b(module, draws));
            };
        }
        --depth_;
        return left;
    }

    Formula term() {
        if (takes("-"))
            return [inner = formula(4)](const Module& module, std::uint64_t& draws) {
                return -inner(module, draws);
            };
        if (takes("(")) {
            Formula inner = formula(0);
            expect(")");
            return inner;
        }
        if (!isNameLetter(peek()))
            return [value = number()](const Module&, std::uint64_t&) { return value; };

        const std::string word = name();
        if (word == "random")
            return [](const Module&, std::uint64_t& draws) {
                return unitInterval(draws = combine(draws, 1));
            };
        const std::size_t index = std::find(names_.begin(), names_.end(), word) - names_.begin();
        if (index == names_.size()) {
            at_ -= word.size();
            fail(fmt::format("this rule has no parameter {}", inQuotes(word)));
        }
        return [index](const Module& module, std::uint64_t&) { return module.parameters[index]; };
    }

    std::string_view line_;
    int number_;
    std::size_t at_ = 0;
    int depth_ = 0;
    std::vector<std::string> names_;
};

void produce(const std::vector<Grammar::Product>& patterns, const Module& from,
             std::uint64_t& draws, std::vector<Module>& into) {
    for (const Grammar::Product& pattern : patterns) {
        Module& made = into.emplace_back(Module{pattern.symbol});
        for (const Formula& argument : pattern.arguments) {
            const double value = argument(from, draws);
            made.parameters[made.count++] = std::abs(value) < 1e6 ? value : 0;
        }
    }
}

} // namespace

Grammar::Grammar(const std::string& text) : length_(text.size()) {
    try {
        if (text.size() > longestGrammar)
            throw RuleFault{{1, fmt::format("the rules are longer than {} bytes", longestGrammar)}};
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
    } catch (const RuleFault& fault) {
        axiom_.clear();
        error_ = fault.error;
    }
}

Derivation Grammar::derive(int generations, std::uint64_t seed) const {
    Derivation derived;
    produce(axiom_, {}, seed, derived.modules);
    std::vector<double> weights(rules_.size());
    for (std::size_t effort = 0; derived.generations < generations; ++derived.generations) {
        effort += derived.modules.size() * std::max<std::size_t>(length_ / 8, 1);
        std::vector<Module> next;
        for (const Module& module : derived.modules) {
            if (next.size() > Derivation::mostModules || effort > mostEffort)
                return derived;
            for (std::size_t i = 0; i < rules_.size(); ++i) {
                const Rule& rule = rules_[i];
                const bool fits = rule.symbol == module.symbol && rule.parameters == module.count &&
                                  (!rule.condition || rule.condition(module, seed) != 0);
                weights[i] = fits ? rule.weight : 0;
            }
            if (const std::optional<std::size_t> drawn =
                    drawByWeight(weights, unitInterval(seed = combine(seed, 1))))
                produce(rules_[*drawn].successor, module, seed, next);
            else
                next.push_back(module);
        }
        const auto countOf = [&](char symbol) -> std::size_t {
            return std::ranges::count(next, symbol, &Module::symbol);
        };
        if (countOf('F') + countOf('L') + 6 * countOf('K') > Derivation::mostDrawn)
            break;
        derived.modules = std::move(next);
    }
    return derived;
}

} // namespace ember
