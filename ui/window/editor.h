#pragma once

#include "cli/commands.h"

namespace ember {

/// What must be set before a `QApplication` is made.
void prepareApplication();

/// Shows the editor, playing `scene` or else the welcome example, until it is closed.
Exit runEditor(char** argv, const std::string& scene, const Console& console);

} // namespace ember
