#pragma once

#include "ui/session/commands.h"
#include "ui/session/session.h"

namespace ember {

/// Registers the Edit and Add menus' commands, and those that key the selection.
void addObjectCommands(Commands& commands, Session& session);

} // namespace ember
