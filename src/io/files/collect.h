#pragma once

#include "model/document.h"

namespace ember::io {

/// Saves the scene as `scenePath` and copies all its files into `filesFolder` beside it, so that
/// the result is portable. Either everything is written or nothing is, and no file is replaced.
/// Returns a warning for each missing file, whose reference is left unchanged.
Result<std::vector<std::string>> collectScene(const model::Document& document,
                                              const model::KindRegistry& kinds,
                                              const std::string& scenePath,
                                              const std::string& filesFolder = "files");

} // namespace ember::io
