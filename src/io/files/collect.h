#pragma once

#include "model/document.h"

namespace ember {

/// Saves the scene as `scenePath`, with copies of all its files in `filesFolder` beside it, so that
/// the two can go anywhere. Nothing is written unless all can be, and nothing is replaced. Gives a
/// warning for each file that is missing, whose reference is kept as it was.
Result<std::vector<std::string>> collectScene(const Document& document,
                                              const std::string& scenePath,
                                              const std::string& filesFolder = "files");

} // namespace ember
