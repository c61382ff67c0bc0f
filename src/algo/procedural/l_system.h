#pragma once

#include "algo/scripting/script.h"

#include <array>
#include <span>

/// Lindenmayer systems: bracketed, stochastic and parametric.
namespace ember::procedural {

/// A symbol of an L-system string, with its parameters.
struct Module {
    static constexpr std::size_t maxParameters = 4;

    char symbol;
    std::uint8_t parameterCount = 0;
    std::array<double, maxParameters> parameters{};

    double parameterOr(double fallback) const {
        return parameterCount > 0 ? parameters[0] : fallback;
    }
};

/// The string of modules that an L-system produces.
struct Derivation {
    static constexpr std::size_t maxModules = 200'000;

    /// The limit on stems, leaves and petals together.
    static constexpr std::size_t maxDrawnParts = 30'000;

    std::vector<Module> modules;
    /// Fewer than requested if another generation would have exceeded a limit.
    int generations = 0;
};

/// A parsed L-system. The first line of the text is the axiom, and each later line is a rule, such
/// as `A(x) : x > 1 -> F(x) [ + A(x / 2) ] @ 2`. The parameters, the condition and the weight are
/// optional, and # starts a comment.
class LSystem {
public:
    /// If the text has an error, `error` reports it and `derive` produces no modules.
    explicit LSystem(const std::string& text);

    const std::optional<scripting::ScriptError>& error() const { return error_; }
    Derivation derive(int generations, std::uint64_t seed) const;

    /// A function of a module's parameters. Each use of `random` advances `randomState`.
    using Formula = std::function<double(const Module& module, std::uint64_t& randomState)>;

    struct ModulePattern {
        char symbol;
        std::vector<Formula> arguments{};
    };

    struct Rule {
        char symbol = 0;
        std::size_t parameterCount = 0;
        Formula condition{};
        std::vector<ModulePattern> successor{};
        double weight = 1;
    };

private:
    std::size_t length_;
    std::vector<ModulePattern> axiom_;
    std::vector<Rule> rules_;
    std::optional<scripting::ScriptError> error_;
};

inline std::optional<scripting::ScriptError> checkLSystem(const std::string& text) {
    return LSystem(text).error();
}

} // namespace ember::procedural
