#include "algo/scripting/script_library.h"

#include "algo/noise/noise.h"
#include "core/hash.h"
#include "core/portable_math.h"

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

#include <array>
#include <cmath>
#include <string_view>

namespace ember::scripting {
namespace {

/// These functions are written in Lua, so that their work counts against the instruction budget.
/// Lua's built-in `pairs` and `sort` give an order that changes from run to run.
constexpr std::string_view tableLibrary = R"lua(
local next, type, error = ...
local function sort(list, before)
  before = before or function(a, b) return a < b end
  local gap = #list // 2
  while gap > 0 do
    for i = gap + 1, #list do
      local item, j = list[i], i
      while j > gap and before(item, list[j - gap]) do list[j], j = list[j - gap], j - gap end
      list[j] = item
    end
    gap = gap // 2
  end
end
local function insert(list, place, ...)
  if #{...} == 0 then list[#list + 1] = place return end
  for i = #list, place, -1 do list[i + 1] = list[i] end
  list[place] = ...
end
local function remove(list, place)
  local last = #list
  local item = list[place or last]
  for i = place or last, last do list[i] = list[i + 1] end
  return item
end
local function pairs(map)
  local keys, i = {}, 0
  for key in next, map do
    if type(key) ~= "number" and type(key) ~= "string" then
      error("pairs needs keys that are numbers or strings", 2)
    end
    keys[#keys + 1] = key
  end
  sort(keys, function(a, b) if type(a) == type(b) then return a < b end return type(a) < type(b) end)
  return function() i = i + 1 return keys[i], map[keys[i]] end
end
return {pairs = pairs, table = {sort = sort, insert = insert, remove = remove}}
)lua";

int pushNumber(lua_State* lua, double number) {
    lua_pushnumber(lua, number);
    return 1;
}

template <double (*Function)(double)>
int luaUnaryFunction(lua_State* lua) {
    return pushNumber(lua, Function(luaL_checknumber(lua, 1)));
}

double luaSine(double x) {
    return portable::sinCos(x).sin;
}
double luaCosine(double x) {
    return portable::sinCos(x).cos;
}
double luaTangent(double x) {
    return luaSine(x) / luaCosine(x);
}
double luaArcSine(double x) {
    return std::abs(x) <= 1 ? portable::asin(x) : std::nan("");
}

double luaArcCosine(double x) {
    return portable::pi / 2 - luaArcSine(x);
}

double luaHyperbolicSine(double x) {
    return (portable::exp(x) - portable::exp(-x)) / 2;
}

double luaHyperbolicCosine(double x) {
    return (portable::exp(x) + portable::exp(-x)) / 2;
}

double luaHyperbolicTangent(double x) {
    return std::copysign(1 - 2 / (portable::exp(2 * std::abs(x)) + 1), x);
}

/// A whole exponent is multiplied out, so that `math.pow(10, 3)` is exactly 1000.
double portablePower(double base, double exponent) {
    if (exponent == std::floor(exponent) && std::abs(exponent) <= 2048) {
        double product = 1;
        for (auto left = static_cast<unsigned>(std::abs(exponent)); left > 0;
             left /= 2, base *= base)
            product *= left % 2 == 1 ? base : 1;
        return exponent < 0 ? 1 / product : product;
    }
    return base > 0 && std::isfinite(base * exponent) ? portable::pow(base, exponent)
                                                      : std::pow(base, exponent);
}
double luaLogarithm(double x) {
    return x > 0 && std::isfinite(x) ? portable::log(x) : std::log(x);
}

int luaArcTangent(lua_State* lua) {
    return pushNumber(lua, portable::atan2(luaL_checknumber(lua, 1), luaL_optnumber(lua, 2, 1)));
}

/// Exact for a whole power of the base.
double portableLogarithm(double x, double base) {
    const double quotient = luaLogarithm(x) / luaLogarithm(base);
    return portablePower(base, std::round(quotient)) == x ? std::round(quotient) : quotient;
}

double luaCommonLogarithm(double x) {
    return portableLogarithm(x, 10);
}

int luaLogarithmToBase(lua_State* lua) {
    const double x = luaL_checknumber(lua, 1);
    return pushNumber(lua, lua_isnoneornil(lua, 2)
                               ? luaLogarithm(x)
                               : portableLogarithm(x, luaL_checknumber(lua, 2)));
}

int luaPower(lua_State* lua) {
    return pushNumber(lua, portablePower(luaL_checknumber(lua, 1), luaL_checknumber(lua, 2)));
}

int luaNoise(lua_State* lua) {
    const double x = luaL_checknumber(lua, 1);
    luaL_argcheck(lua, std::abs(x) < 1e12, 1, "too large");
    return pushNumber(lua, noise::perlinNoise(x, luaL_optinteger(lua, 2, 0)));
}

int luaRandom(lua_State* lua) {
    auto& randomState = *static_cast<std::uint64_t*>(lua_touserdata(lua, lua_upvalueindex(1)));
    randomState = hashCombine(randomState, 1);
    if (lua_gettop(lua) == 0)
        return pushNumber(lua, hashToUnitInterval(randomState));

    const bool hasBoth = lua_gettop(lua) > 1;
    const lua_Integer low = hasBoth ? luaL_checkinteger(lua, 1) : 1;
    const lua_Integer high = luaL_checkinteger(lua, hasBoth ? 2 : 1);
    if (!hasBoth && high == 0) {
        lua_pushinteger(lua, static_cast<lua_Integer>(randomState));
        return 1;
    }
    luaL_argcheck(lua, low <= high, 1, "interval is empty");
    const std::uint64_t span = static_cast<std::uint64_t>(high) - low + 1;
    lua_pushinteger(lua,
                    static_cast<lua_Integer>(low + (span == 0 ? randomState : randomState % span)));
    return 1;
}

/// Without a seed this does nothing, whereas Lua's built-in version would seed from the clock.
int luaRandomSeed(lua_State* lua) {
    auto& randomState = *static_cast<std::uint64_t*>(lua_touserdata(lua, lua_upvalueindex(1)));
    if (!lua_isnone(lua, 1))
        randomState =
            Hasher().value(luaL_checknumber(lua, 1)).value(luaL_optnumber(lua, 2, 0)).result();
    return 0;
}

/// Lua's built-in `tostring` would reveal the address of a table or a function.
int luaToString(lua_State* lua) {
    if (lua_istable(lua, 1) || lua_isfunction(lua, 1))
        lua_pushstring(lua, luaL_typename(lua, 1));
    else
        luaL_tolstring(lua, 1, nullptr);
    return 1;
}

/// Compiles the table library only for a script that asks for part of it.
int findMissingGlobal(lua_State* lua) {
    const std::string_view name = lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : "";
    for (const char* absent : {"io", "os", "string", "print", "require"}) {
        if (name == absent)
            return luaL_error(lua, "scripts have no \"%s\"", absent);
    }
    if (name != "pairs" && name != "table")
        return 0;
    if (luaL_loadbufferx(lua, tableLibrary.data(), tableLibrary.size(), "=library", "t") != LUA_OK)
        return lua_error(lua);
    for (const char* helper : {"next", "type", "error"})
        lua_getfield(lua, lua_upvalueindex(1), helper);
    lua_call(lua, 3, 1);
    for (const char* part : {"pairs", "table"}) {
        lua_getfield(lua, -1, part);
        lua_setfield(lua, 1, part);
    }
    lua_getfield(lua, -1, name.data());
    return 1;
}

/// Copies from the table on top of the stack to the one under it.
void copyFields(lua_State* lua, std::initializer_list<const char*> names) {
    for (const char* name : names) {
        lua_getfield(lua, -1, name);
        lua_setfield(lua, -3, name);
    }
}

/// Pushes Lua's `math` library, replacing the functions whose results could vary between machines.
void pushMathLibrary(lua_State* lua, std::uint64_t& randomState) {
    constexpr std::array<luaL_Reg, 17> portableFunctions{
        {{"sin", luaUnaryFunction<luaSine>},
         {"cos", luaUnaryFunction<luaCosine>},
         {"tan", luaUnaryFunction<luaTangent>},
         {"asin", luaUnaryFunction<luaArcSine>},
         {"acos", luaUnaryFunction<luaArcCosine>},
         {"atan", luaArcTangent},
         {"atan2", luaArcTangent},
         {"sinh", luaUnaryFunction<luaHyperbolicSine>},
         {"cosh", luaUnaryFunction<luaHyperbolicCosine>},
         {"tanh", luaUnaryFunction<luaHyperbolicTangent>},
         {"exp", luaUnaryFunction<portable::exp>},
         {"log", luaLogarithmToBase},
         {"log10", luaUnaryFunction<luaCommonLogarithm>},
         {"pow", luaPower},
         {"random", luaRandom},
         {"randomseed", luaRandomSeed},
         {nullptr, nullptr}}};
    lua_pushcfunction(lua, luaopen_math);
    lua_call(lua, 0, 1);
    lua_pushlightuserdata(lua, &randomState);
    luaL_setfuncs(lua, portableFunctions.data(), 1);
}

} // namespace

void openScriptLibrary(lua_State* lua, std::uint64_t& randomState) {
    // Lua's base library fills the globals, which are then swapped for a table of what is allowed.
    lua_newtable(lua);
    lua_pushcfunction(lua, luaopen_base);
    lua_call(lua, 0, 1);
    copyFields(lua, {"assert", "error", "ipairs", "tonumber", "type"});

    lua_pushcclosure(lua, findMissingGlobal, 1);
    lua_newtable(lua);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_rawseti(lua, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);

    lua_register(lua, "tostring", luaToString);
    lua_register(lua, "noise", luaNoise);
    pushMathLibrary(lua, randomState);
    lua_setglobal(lua, "math");
}

} // namespace ember::scripting
