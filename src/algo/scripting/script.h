#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

/// Lua for scenes from strangers. Each run has an interpreter of its own, with no way to reach a
/// file, a process or the clock, and is bounded in instructions and memory.
namespace ember {

using ScriptValue = std::variant<std::monostate, bool, double, std::string>;
using ScriptValues = std::vector<ScriptValue>;

/// What a script keeps from run to run, which it sees as the table `vars`.
using ScriptMemory = std::map<std::string, ScriptValue>;

struct ScriptError {
    int line = 0; ///< From 1; 0 if unknown.
    std::string cause;

    bool ranOn = false; ///< It was stopped, rather than failing.

    int column = 0; ///< In characters, from 1; 0 if unknown.

    std::string describe() const;
    bool operator==(const ScriptError&) const = default;
};

/// Thrown by a function that a script has called wrongly.
struct ScriptMisuse {
    std::string cause;
};

struct ScriptRun {
    static constexpr int mostInstructions = 200'000;
    static constexpr std::size_t mostBytes = std::size_t{4} << 20U; ///< All that it ever asks for.
    static constexpr std::size_t longestString = 512;
    static constexpr std::size_t longestSource = 65'536;
    static constexpr std::size_t mostRemembered = 256;

    std::map<std::string, double> numbers{};
    std::map<std::string, std::function<ScriptValues(const ScriptValues&)>> functions{};
    ScriptMemory* memory = nullptr;
    std::uint64_t seed = 0; ///< Of `math.random`.
    int instructions = mostInstructions;
};

struct ScriptOutcome {
    ScriptValue value{};
    std::optional<ScriptError> error{};

    /// As Lua sees it.
    bool isTrue() const { return value != ScriptValue() && value != ScriptValue(false); }
};

/// The source may be one expression, or statements that `return`.
ScriptOutcome runScript(const std::string& source, const ScriptRun& run);

/// Only compiles it.
std::optional<ScriptError> checkScript(const std::string& source);

/// The quoted strings in a script, as written and without their quotes. Comments are passed over.
std::vector<std::string_view> quotedStringsIn(std::string_view source);

/// The short strings that are written out in a script; with `function`, only those that a call of
/// it starts with. They tell what it depends on without running it.
std::vector<std::string> literalsIn(const std::string& source, std::string_view function = {});

/// An argument of a function, which throws `ScriptMisuse` if it is missing or of another type.
double numberIn(const ScriptValues& arguments, std::size_t index);
const std::string& textIn(const ScriptValues& arguments, std::size_t index);

} // namespace ember
