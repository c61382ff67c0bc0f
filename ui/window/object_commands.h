#pragma once

#include "ui/session/commands.h"
#include "ui/session/session.h"

namespace ember {

/// The Edit and Add menus, and keying the selection.
void addObjectCommands(Commands& commands, Session& session);

} // namespace ember
