#pragma once

#include "ui/session/commands.h"

#include <QToolBar>

namespace ember {

/// Its buttons are commands, which the panels must have added by then.
QToolBar* makeToolBar(Commands& commands);

} // namespace ember
