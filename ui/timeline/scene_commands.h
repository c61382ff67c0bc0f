#pragma once

#include "ui/session/command_registry.h"
#include "ui/session/session.h"

namespace ember::ui {

/// Adds the Time menu's marker, preview range and retime commands. Dialogs open over `parent`.
void addSceneTimeCommands(CommandRegistry& commands, Session& session, QWidget& parent);

void renameMarker(Session& session, std::size_t index, QWidget& parent);
void removeMarker(Session& session, std::size_t index);

} // namespace ember::ui
