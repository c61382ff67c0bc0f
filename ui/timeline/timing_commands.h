#pragma once

#include "ui/session/command_registry.h"
#include "ui/session/session.h"

namespace ember::ui {

/// Adds the commands that snap keys to frames, insert a breakdown and stagger a selection.
void addTimingCommands(CommandRegistry& commands, Session& session, QWidget& panel);

} // namespace ember::ui
