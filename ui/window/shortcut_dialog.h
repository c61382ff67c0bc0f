#pragma once

#include "ui/session/command_registry.h"

namespace ember::ui {

/// Opens a dialog that lists every command and lets the user change its shortcuts.
void showShortcutDialog(CommandRegistry& commands, QWidget& window);

} // namespace ember::ui
