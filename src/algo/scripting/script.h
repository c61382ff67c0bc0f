#pragma once

#include "algo/scripting/script_literals.h"

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

/// Sandboxed Lua for untrusted scenes. No run can affect another, and none has access to files,
/// processes or the clock. There are limits on instructions and memory.
namespace ember::scripting {

using ScriptValue = std::variant<std::monostate, bool, double, std::string>;
using ScriptValues = std::vector<ScriptValue>;

/// The variables that persist between runs. The script sees them as the table `vars`.
using ScriptVariables = std::map<std::string, ScriptValue>;

/// A compile-time or run-time error, and its location in the source.
struct ScriptError {
    int line = 0; ///< From 1; 0 if unknown.
    std::string cause;

    bool exceededBudget = false; ///< Whether the script ran out of instructions.

    int column = 0; ///< In characters, from 1; 0 if unknown.

    std::string describe() const;
    bool operator==(const ScriptError&) const = default;
};

/// Thrown by a host function that a script has called with invalid arguments.
struct ScriptArgumentError {
    std::string cause;
};

/// The globals, host functions and limits for one run of a script.
struct ScriptEnvironment {
    static constexpr int maxInstructions = 200'000;
    /// The limit on the total of all allocations, including those already freed.
    static constexpr std::size_t maxBytes = std::size_t{4} << 20U;
    static constexpr std::size_t maxStringLength = 512;
    static constexpr std::size_t maxSourceLength = 65'536;
    static constexpr std::size_t maxVariables = 256;

    std::map<std::string, double> numbers{};
    std::map<std::string, std::function<ScriptValues(const ScriptValues&)>> functions{};
    ScriptVariables* variables = nullptr;
    std::uint64_t seed = 0; ///< The seed of `math.random`.
    int instructionBudget = maxInstructions;
};

/// The value that a script returned, or its error.
struct ScriptResult {
    ScriptValue value{};
    std::optional<ScriptError> error{};

    /// Lua's truthiness: everything except nil and false.
    bool isTruthy() const { return value != ScriptValue() && value != ScriptValue(false); }
};

/// The source may be one expression, or statements that `return`.
ScriptResult runScript(const std::string& source, const ScriptEnvironment& environment);

/// Compiles the source without running it, and returns any syntax error.
std::optional<ScriptError> checkScript(const std::string& source);

/// These read an argument of a host function. They throw `ScriptArgumentError` if the argument is
/// missing or has another type.
double numberArgument(const ScriptValues& arguments, std::size_t index);
const std::string& stringArgument(const ScriptValues& arguments, std::size_t index);

} // namespace ember::scripting
