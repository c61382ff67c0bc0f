#pragma once

#include "ui/session/command_registry.h"
#include "ui/session/session.h"

namespace ember::ui {

/// Adds the commands that edit the selected keys. Their shortcuts work while the mouse is over
/// `scope`.
void addKeyCommands(CommandRegistry& commands, Session& session, QWidget& scope);

} // namespace ember::ui
