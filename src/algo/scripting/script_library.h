#pragma once

#include <cstdint>

struct lua_State;

namespace ember::scripting {

/// Installs the subset of Lua's library that is safe and gives the same results on every machine.
/// `randomState` is the state of `math.random`, and must outlive the interpreter.
void openScriptLibrary(lua_State* lua, std::uint64_t& randomState);

} // namespace ember::scripting
