#include "algo/logic/script_library.h"

#include "algo/noise.h"
#include "core/hash.h"
#include "core/portable_math.h"

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

#include <array>
#include <cmath>
#include <string_view>

namespace ember {
namespace {

/// Written in Lua, so that their work counts against a script's instructions. Lua's own `pairs` and
/// `sort` give an order that changes from run to run.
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
int ofOneNumber(lua_State* lua) {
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
double luaArcCosine(double x) {
    return portable::pi / 2 - portable::asin(x);
}
double luaLogarithm(double x) {
    return x > 0 && std::isfinite(x) ? portable::log(x) : std::log(x);
}

int luaArcTangent(lua_State* lua) {
    return pushNumber(lua, portable::atan2(luaL_checknumber(lua, 1), luaL_optnumber(lua, 2, 1)));
}

int luaLogarithmToBase(lua_State* lua) {
    const double base = lua_isnoneornil(lua, 2) ? 1 : luaLogarithm(luaL_checknumber(lua, 2));
    return pushNumber(lua, luaLogarithm(luaL_checknumber(lua, 1)) / base);
}

int luaPower(lua_State* lua) {
    return pushNumber(lua, portable::pow(luaL_checknumber(lua, 1), luaL_checknumber(lua, 2)));
}

int luaNoise(lua_State* lua) {
    const double x = luaL_checknumber(lua, 1);
    luaL_argcheck(lua, std::abs(x) < 1e12, 1, "too large");
    return pushNumber(lua, perlinNoise(x, luaL_optinteger(lua, 2, 0)));
}

int luaRandom(lua_State* lua) {
    auto& draws = *static_cast<std::uint64_t*>(lua_touserdata(lua, lua_upvalueindex(1)));
    draws = combine(draws, 1);
    if (lua_gettop(lua) == 0)
        return pushNumber(lua, unitInterval(draws));

    const bool hasBoth = lua_gettop(lua) > 1;
    const lua_Integer low = hasBoth ? luaL_checkinteger(lua, 1) : 1;
    const lua_Integer high = luaL_checkinteger(lua, hasBoth ? 2 : 1);
    luaL_argcheck(lua, low <= high, 1, "interval is empty");
    const std::uint64_t span = static_cast<std::uint64_t>(high) - low + 1;
    lua_pushinteger(lua, static_cast<lua_Integer>(low + (span == 0 ? draws : draws % span)));
    return 1;
}

/// Lua's own would give away the address of a table or a function.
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

void pushMathLibrary(lua_State* lua, std::uint64_t& draws) {
    constexpr std::array<luaL_Reg, 10> portableOnes{{{"sin", ofOneNumber<luaSine>},
                                                     {"cos", ofOneNumber<luaCosine>},
                                                     {"tan", ofOneNumber<luaTangent>},
                                                     {"asin", ofOneNumber<portable::asin>},
                                                     {"acos", ofOneNumber<luaArcCosine>},
                                                     {"exp", ofOneNumber<portable::exp>},
                                                     {"log", luaLogarithmToBase},
                                                     {"atan", luaArcTangent},
                                                     {"pow", luaPower},
                                                     {nullptr, nullptr}}};
    lua_newtable(lua);
    lua_pushcfunction(lua, luaopen_math);
    lua_call(lua, 0, 1);
    copyFields(lua,
               {"abs", "ceil", "floor", "fmod", "max", "min", "sqrt", "rad", "deg", "pi", "huge"});
    lua_pop(lua, 1);
    luaL_setfuncs(lua, portableOnes.data(), 0);
    lua_pushlightuserdata(lua, &draws);
    lua_pushcclosure(lua, luaRandom, 1);
    lua_setfield(lua, -2, "random");
}

} // namespace

void openScriptLibrary(lua_State* lua, std::uint64_t& draws) {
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
    pushMathLibrary(lua, draws);
    lua_setglobal(lua, "math");
}

} // namespace ember
