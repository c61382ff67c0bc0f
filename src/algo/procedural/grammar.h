#pragma once

#include "algo/scripting/script.h"

#include <array>
#include <span>

/// Lindenmayer systems: bracketed, stochastic and parametric.
namespace ember {

struct Module {
    static constexpr std::size_t mostParameters = 4;

    char symbol;
    std::uint8_t count = 0;
    std::array<double, mostParameters> parameters{};

    double parameterOr(double otherwise) const { return count > 0 ? parameters[0] : otherwise; }
};

struct Derivation {
    static constexpr std::size_t mostModules = 200'000;

    /// Stems, leaves and petals.
    static constexpr std::size_t mostDrawn = 30'000;

    std::vector<Module> modules;
    int generations = 0; ///< Fewer than were asked for, if the next would have passed the limit.
};

/// Its first line is the axiom, and each later one a rule: `A(x) : x > 1 -> F(x) [ + A(x / 2) ] @
/// 2`. The parameters, the condition and the weight may each be left out, and # starts a comment.
class Grammar {
public:
    /// With an error, it derives nothing.
    explicit Grammar(const std::string& text);

    const std::optional<ScriptError>& error() const { return error_; }
    Derivation derive(int generations, std::uint64_t seed) const;

    /// Of a module's parameters. `random` draws from the state.
    using Formula = std::function<double(const Module& module, std::uint64_t& draws)>;

    struct Product {
        char symbol;
        std::vector<Formula> arguments{};
    };

    struct Rule {
        char symbol = 0;
        std::size_t parameters = 0;
        Formula condition{};
        std::vector<Product> successor{};
        double weight = 1;
    };

private:
    std::size_t length_;
    std::vector<Product> axiom_;
    std::vector<Rule> rules_;
    std::optional<ScriptError> error_;
};

inline std::optional<ScriptError> checkGrammar(const std::string& text) {
    return Grammar(text).error();
}

} // namespace ember
