#pragma once

#include "ui/session/command_registry.h"

namespace ember::ui {

/// Pops up a list of every command that can run now, narrowed by typing.
void showCommandPalette(CommandRegistry& commands, QWidget& window);

} // namespace ember::ui
