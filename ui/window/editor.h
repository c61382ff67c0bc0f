#pragma once

#include "cli/commands.h"

namespace ember::ui {

/// Sets the OpenGL format and application names. Call this before creating a `QApplication`.
void prepareApplication();

/// Shows the editor, playing `scene` or else the welcome example, until it is closed.
cli::ExitCode runEditor(char** argv, const std::string& scene, const cli::Console& console);

} // namespace ember::ui
