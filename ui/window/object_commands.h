#pragma once

#include "ui/session/command_registry.h"
#include "ui/session/session.h"

namespace ember::ui {

/// Registers the Edit and Add menus' commands, and those that key the selection.
void addObjectCommands(CommandRegistry& commands, Session& session);

} // namespace ember::ui
