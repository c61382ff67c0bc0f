#include "algo/scripting/script.h"

#include "algo/scripting/script_library.h"
#include "core/caches.h"
#include "core/os/c_locale.h"
#include "core/text.h"

#include <fmt/format.h>
#include <lauxlib.h>
#include <lua.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <unordered_map>

namespace ember::scripting {
namespace {

constexpr int instructionsPerCheck = 1000;
constexpr std::string_view chunkName = "=script";

ScriptValue scriptValueAt(lua_State* lua, int index) {
    switch (lua_type(lua, index)) {
    case LUA_TBOOLEAN:
        return lua_toboolean(lua, index) != 0;
    case LUA_TNUMBER:
        return lua_tonumber(lua, index);
    case LUA_TSTRING:
        return std::string(lua_tostring(lua, index));
    default:
        return {};
    }
}

/// Whether an escape sequence, given without its backslash, denotes the zero byte.
bool escapesZeroByte(std::string_view escape) {
    const std::string_view decimal =
        escape.substr(0, std::min<std::size_t>(escape.find_first_not_of("0123456789"), 3));
    return (!decimal.empty() && decimal.find_first_not_of('0') == std::string_view::npos) ||
           escape.starts_with("x00") ||
           (escape.starts_with("u{") && escape.find_first_not_of('0', 2) == escape.find('}'));
}

/// Lua compares strings that contain zero bytes so slowly that the instruction budget would not
/// bound the running time.
std::size_t findZeroByte(const std::string& source) {
    for (const std::string_view text : findQuotedStrings(source)) {
        for (std::size_t at = 0; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
            if (text[at] == '\\' && escapesZeroByte(text.substr(at + 1)))
                return text.data() + at - source.data();
        }
    }
    return source.find('\0');
}

/// A small whole number is pushed as an integer, so that it prints without a decimal point.
void pushScriptNumber(lua_State* lua, double number) {
    if (std::abs(number) < 1e9 && number == std::floor(number))
        lua_pushinteger(lua, static_cast<lua_Integer>(number));
    else
        lua_pushnumber(lua, number);
}

void pushScriptValue(lua_State* lua, const ScriptValue& value) {
    if (const auto* flag = std::get_if<bool>(&value))
        lua_pushboolean(lua, *flag);
    else if (const auto* number = std::get_if<double>(&value))
        pushScriptNumber(lua, *number);
    else if (const auto* text = std::get_if<std::string>(&value))
        lua_pushstring(lua, text->c_str());
    else
        lua_pushnil(lua);
}

bool canChangeGlobals(std::string_view expression) {
    // A long expression could also come near the limits on memory and instructions.
    constexpr std::size_t maxLength = 1000;
    return expression.size() > maxLength ||
           std::ranges::any_of(
               std::array{"function", "table", "pairs", "_ENV"},
               [&](const char* word) { return expression.find(word) != std::string_view::npos; });
}

/// Lua is built as C++, so its errors unwind the stack as exceptions do.
class LuaInterpreter {
public:
    explicit LuaInterpreter(std::string source)
        : source_(std::move(source)), lua_(lua_newstate(allocate, this), lua_close) {
        if (!lua_)
            throw std::bad_alloc();
    }

    /// Whether the next run would give what a new interpreter gives. An expression can assign to
    /// nothing, unless it defines a function or uses the table library.
    bool isReusable() const {
        constexpr std::size_t maxReusedBytes = std::size_t{128} << 10U;
        return isPureExpression_ && bytes_ < maxReusedBytes;
    }

    /// With no environment, it only compiles the source.
    ScriptResult execute(const ScriptEnvironment* environment) {
        const ScopedCLocale locale; // Lua parses, formats and compares text by locale.
        environment_ = environment;
        instructions_ = 0;
        line_ = 0;
        if (source_.size() > ScriptEnvironment::maxSourceLength)
            return {.error = {{0, fmt::format("the script is longer than {} bytes",
                                              ScriptEnvironment::maxSourceLength)}}};
        if (const std::size_t at = findZeroByte(source_); at != std::string::npos)
            return {.error = {{1 + static_cast<int>(
                                       std::count(source_.data(), source_.data() + at, '\n')),
                               "a string cannot hold a zero byte"}}};
        lua_State* lua = lua_.get();
        lua_gc(lua, LUA_GCSTOP);
        lua_settop(lua, 0);
        lua_pushcfunction(lua, [](lua_State* state) { return fromState(state).compileAndRun(); });
        const int status = lua_pcall(lua, 0, 1, 0);
        if (status == LUA_OK)
            return {scriptValueAt(lua, -1)};
        if (status == LUA_ERRMEM)
            return {.error = {{line_, "the script needs too much memory, or too long a string"}}};
        ScriptError error = parseErrorMessage(
            lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "the script failed");
        error.exceededBudget = environment_ && instructions_ > environment_->instructionBudget;
        return {.error = error};
    }

private:
    static LuaInterpreter& fromState(lua_State* lua) {
        void* self = nullptr;
        lua_getallocf(lua, &self);
        return *static_cast<LuaInterpreter*>(self);
    }

    /// Freed bytes still count towards the limit, so the limit never depends on the garbage
    /// collector. For a new block, Lua passes the object's type as `oldSize`.
    static void* allocate(void* owner, void* block, std::size_t oldSize, std::size_t newSize) {
        auto& self = *static_cast<LuaInterpreter*>(owner);
        if (newSize == 0) {
            ::operator delete(block);
            return nullptr;
        }
        const bool isLongString =
            !block && oldSize == LUA_TSTRING && newSize > ScriptEnvironment::maxStringLength;
        if (block && newSize <= oldSize)
            return block;
        if (isLongString || newSize > ScriptEnvironment::maxBytes - self.bytes_)
            return nullptr;

        self.bytes_ += newSize;
        void* grown = ::operator new(newSize, std::nothrow);
        if (grown && block) {
            std::memcpy(grown, block, oldSize);
            ::operator delete(block);
        }
        return grown;
    }

    static void debugHook(lua_State* lua, lua_Debug* event) {
        LuaInterpreter& self = fromState(lua);
        if (event->event == LUA_HOOKLINE) {
            lua_getinfo(lua, "S", event);
            if (event->source == chunkName)
                self.line_ = event->currentline;
        } else if (self.instructions_ += instructionsPerCheck;
                   self.instructions_ > self.environment_->instructionBudget) {
            luaL_error(lua, "the script was stopped after %d instructions; is a loop endless?",
                       self.environment_->instructionBudget);
        }
    }

    static int callHost(lua_State* lua) {
        // A call costs far more than an instruction.
        fromState(lua).instructions_ += 100;
        const auto& function =
            fromState(lua).environment_->functions.at(lua_tostring(lua, lua_upvalueindex(1)));
        ScriptValues arguments;
        for (int i = 1; i <= std::min(lua_gettop(lua), 8); ++i)
            arguments.push_back(scriptValueAt(lua, i));
        try {
            const ScriptValues results = function(arguments);
            for (const ScriptValue& result : results)
                pushScriptValue(lua, result);
            return static_cast<int>(results.size());
        } catch (const ScriptArgumentError& failure) {
            return luaL_error(lua, "%s: %s", lua_tostring(lua, lua_upvalueindex(1)),
                              failure.cause.c_str());
        }
    }

    bool compiles(const std::string& text) const {
        return luaL_loadbufferx(lua_.get(), text.data(), text.size(), chunkName.data(), "t") ==
               LUA_OK;
    }

    int compileAndRun() {
        lua_State* lua = lua_.get();
        if (lua_getfield(lua, LUA_REGISTRYINDEX, chunkName.data()) == LUA_TNIL) {
            if (environment_)
                installFunctions();
            const bool isExpression = compiles("return " + source_);
            if (!isExpression && !compiles(source_))
                return lua_error(lua);
            lua_pushvalue(lua, -1);
            lua_setfield(lua, LUA_REGISTRYINDEX, chunkName.data());
            isPureExpression_ = isExpression && !canChangeGlobals(source_);
        }
        if (!environment_)
            return 0;

        installVariables();
        lua_sethook(lua, debugHook, LUA_MASKCOUNT | LUA_MASKLINE, instructionsPerCheck);
        lua_call(lua, 0, 1);
        if (environment_->variables)
            storeVariables();
        return 1;
    }

    void installFunctions() {
        lua_State* lua = lua_.get();
        openScriptLibrary(lua, randomState_);
        for (const auto& [name, function] : environment_->functions) {
            lua_pushstring(lua, name.c_str());
            lua_pushcclosure(lua, callHost, 1);
            lua_setglobal(lua, name.c_str());
        }
    }

    void installVariables() {
        lua_State* lua = lua_.get();
        randomState_ = environment_->seed;
        for (const auto& [name, number] : environment_->numbers) {
            lua_pushnumber(lua, number);
            lua_setglobal(lua, name.c_str());
        }
        if (!environment_->variables)
            return;
        lua_newtable(lua);
        for (const auto& [name, value] : *environment_->variables) {
            pushScriptValue(lua, value);
            lua_setfield(lua, -2, name.c_str());
        }
        lua_setglobal(lua, "vars");
    }

    void storeVariables() {
        lua_State* lua = lua_.get();
        line_ = 0;
        ScriptVariables kept;
        bool isPlain = lua_getglobal(lua, "vars") == LUA_TTABLE;
        for (lua_pushnil(lua); isPlain && lua_next(lua, -2); lua_pop(lua, 1)) {
            const ScriptValue value = scriptValueAt(lua, -1);
            isPlain = lua_type(lua, -2) == LUA_TSTRING && value != ScriptValue() &&
                      kept.size() < ScriptEnvironment::maxVariables;
            if (isPlain)
                kept[lua_tostring(lua, -2)] = value;
        }
        if (!isPlain)
            luaL_error(lua, "vars holds at most %d named numbers, strings and booleans",
                       static_cast<int>(ScriptEnvironment::maxVariables));
        lua_pop(lua, 1);
        *environment_->variables = std::move(kept);
    }

    /// Lua's messages start "script:12: ".
    ScriptError parseErrorMessage(const std::string& message) const {
        const std::vector<std::string> parts = split(message, ':');
        const std::optional<double> line = parts.size() > 2 ? parseNumber(parts[1]) : std::nullopt;
        if (!line || !(*line < 1e6 && *line > 0))
            return {line_, message};
        return {parts[0] == chunkName.substr(1) ? static_cast<int>(*line) : line_,
                message.substr(std::min(parts[0].size() + parts[1].size() + 3, message.size()))};
    }

    std::string source_;
    const ScriptEnvironment* environment_ = nullptr;
    bool isPureExpression_ = false;
    std::size_t bytes_ = 0;
    std::uint64_t randomState_ = 0;
    int instructions_ = 0;
    int line_ = 0;
    std::unique_ptr<lua_State, void (*)(lua_State*)> lua_;
};

struct IdleInterpreters {
    std::mutex mutex;
    std::unordered_multimap<std::string, std::unique_ptr<LuaInterpreter>> byScript;
};

} // namespace

std::string ScriptError::describe() const {
    if (column > 0)
        return fmt::format("line {}, character {}: {}", line, column, cause);

    // A long cause is cut between UTF-8 characters, never inside one.
    constexpr std::size_t maxCauseBytes = 200;
    std::size_t length = std::min(cause.size(), maxCauseBytes);
    while (length > 0 && (static_cast<unsigned char>(cause[length]) & 0xc0U) == 0x80U)
        --length;
    std::string plain = cause.substr(0, length);
    std::replace_if(
        plain.begin(), plain.end(), [](unsigned char byte) { return byte < ' '; }, ' ');
    return line > 0 ? fmt::format("line {}: {}", line, plain) : plain;
}

ScriptResult runScript(const std::string& source, const ScriptEnvironment& environment) {
    if (environment.variables)
        return LuaInterpreter(source).execute(&environment);

    // Starting an interpreter costs far more than running an expression, so some are kept.
    constexpr std::size_t maxIdle = 256;
    auto& [mutex, idle] = currentCaches().get<IdleInterpreters>();
    std::string key;
    for (const auto& [name, number] : environment.numbers)
        key.append(name).push_back(',');
    for (const auto& [name, function] : environment.functions)
        key.append(name).push_back('(');
    key.append(":").append(source);

    // It is taken out while it runs, because a host function may run another script.
    std::unique_lock lock(mutex);
    const auto found = idle.find(key);
    auto entry = idle.extract(
        found != idle.end() ? found : idle.emplace(key, std::make_unique<LuaInterpreter>(source)));
    lock.unlock();
    ScriptResult result = entry.mapped()->execute(&environment);

    lock.lock();
    if (idle.size() >= maxIdle)
        idle.clear();
    if (!result.error && entry.mapped()->isReusable())
        idle.insert(std::move(entry));
    return result;
}

std::optional<ScriptError> checkScript(const std::string& source) {
    return LuaInterpreter(source).execute(nullptr).error;
}

double numberArgument(const ScriptValues& arguments, std::size_t index) {
    const auto* number =
        index < arguments.size() ? std::get_if<double>(&arguments[index]) : nullptr;
    if (!number || !(std::abs(*number) <= 1e6))
        throw ScriptArgumentError{
            fmt::format("argument {} must be a number from -1000000 to 1000000", index + 1)};
    return *number;
}

const std::string& stringArgument(const ScriptValues& arguments, std::size_t index) {
    const auto* text =
        index < arguments.size() ? std::get_if<std::string>(&arguments[index]) : nullptr;
    if (!text)
        throw ScriptArgumentError{fmt::format("argument {} must be a string", index + 1)};
    return *text;
}

} // namespace ember::scripting
