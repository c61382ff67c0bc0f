#pragma once

#include "ui/session/commands.h"

namespace ember {

/// Pops up a list of every command that can run now, narrowed by typing.
void showCommandSearch(Commands& commands, QWidget& window);

} // namespace ember
