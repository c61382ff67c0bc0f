#pragma once

#include "ui/session/commands.h"
#include "ui/session/session.h"

namespace ember {

/// Adds the commands that edit the selected keys. Their shortcuts work while the mouse is over
/// `scope`.
void addKeyCommands(Commands& commands, Session& session, QWidget& scope);

} // namespace ember
