#pragma once

#include "ui/session/commands.h"

namespace ember {

/// Lists every command with its keys, and lets the artist change them.
void showShortcuts(Commands& commands, QWidget& window);

} // namespace ember
