#pragma once

#include "cli/commands.h"

#include <functional>

namespace ember {

/// Opens the editor with a scene, or with no scene if the path is empty.
using OpenEditor = std::function<Exit(const std::string& scene)>;

/// Parses and runs a command line. `args` excludes the program's name.
Exit runCommandLine(std::vector<std::string> words, const Console& console,
                    const OpenEditor& openEditor);

} // namespace ember
