#pragma once

#include <string>
#include <vector>

namespace ember::io {

/// The name and version of each library that reads or writes files, such as "Qt 6.4.2".
std::vector<std::string> fileLibraryVersions();

} // namespace ember::io
