#pragma once

#include "core/result.h"

/// Paths are in UTF-8. An error holds only its cause.
namespace ember {

/// The characters that no file name can have on this system, separators included.
std::string_view forbiddenNameCharacters();

/// Fails if this system allows no file to have the path.
Result<> validatePath(const std::string& path);

/// Renames a file, and replaces any file that has the new name.
Result<> replaceFile(const std::string& from, const std::string& to);

} // namespace ember
