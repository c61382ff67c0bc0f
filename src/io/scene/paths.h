#pragma once

#include <string>

namespace ember::io {

/// A scene file stores paths relative to its folder, and a document holds absolute ones.
/// `absolutePath` treats backslashes as separators.
std::string absolutePath(const std::string& reference, const std::string& folder);
std::string relativePath(const std::string& absolute, const std::string& folder);

} // namespace ember::io
