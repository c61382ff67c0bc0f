#pragma once

#include "ui/session/commands.h"

namespace ember {

/// Opens a dialog that lists every command and lets the user change its shortcuts.
void showShortcuts(Commands& commands, QWidget& window);

} // namespace ember
