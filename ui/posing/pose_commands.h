#pragma once

#include "ui/session/command_registry.h"
#include "ui/session/session.h"

namespace ember::ui {

/// Fills the Pose menu.
void addPoseCommands(CommandRegistry& commands, Session& session);

} // namespace ember::ui
