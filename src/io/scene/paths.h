#pragma once

#include <string>

namespace ember::io {

/// Between a file reference as a scene stores it and as a document holds it. Backslashes count
/// as separators.
std::string absolutePath(const std::string& reference, const std::string& folder);
std::string relativePath(const std::string& absolute, const std::string& folder);

} // namespace ember::io
