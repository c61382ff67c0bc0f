#pragma once

#include "cli/commands.h"

#include <functional>

namespace ember {

/// Opens the editor on a scene, or on none if the path is empty.
using OpenEditor = std::function<Exit(const std::string& scene)>;

/// Does what `words`, the arguments after the program's name, ask for.
Exit runCommandLine(std::vector<std::string> words, const Console& console,
                    const OpenEditor& openEditor);

} // namespace ember
