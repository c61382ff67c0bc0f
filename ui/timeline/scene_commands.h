#pragma once

#include "ui/session/commands.h"
#include "ui/session/session.h"

namespace ember {

/// Adds the Time menu's marker, preview range and retime commands. Dialogs open over `parent`.
void addSceneTimeCommands(Commands& commands, Session& session, QWidget& parent);

void renameMarker(Session& session, std::size_t index, QWidget& parent);
void removeMarker(Session& session, std::size_t index);

} // namespace ember
