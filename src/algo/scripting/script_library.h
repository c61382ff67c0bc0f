#pragma once

#include <cstdint>

struct lua_State;

namespace ember {

/// Gives an interpreter the part of Lua's library that is safe and the same on every machine.
/// `draws` is the state of `math.random`, and must outlive the interpreter.
void openScriptLibrary(lua_State* lua, std::uint64_t& draws);

} // namespace ember
