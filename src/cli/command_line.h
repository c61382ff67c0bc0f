#pragma once

#include "cli/commands.h"

#include <functional>

namespace ember::cli {

/// Opens the editor with a scene, or with no scene if the path is empty.
using OpenEditor = std::function<ExitCode(const std::string& scene)>;

/// Parses and runs a command line. `args` excludes the program's name.
ExitCode runCommandLine(std::vector<std::string> args, const Console& console,
                        const OpenEditor& openEditor);

} // namespace ember::cli
