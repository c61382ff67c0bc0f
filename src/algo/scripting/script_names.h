#pragma once

#include <string>
#include <vector>

namespace ember::scripting {

/// The globals that a Lua expression reads, with their fields, such as `time` and `math.sin`. It is
/// empty for source that could define names of its own.
std::vector<std::string> findGlobalNames(const std::string& source);

} // namespace ember::scripting
