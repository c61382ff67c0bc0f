#pragma once

#include "ui/session/commands.h"

#include <QToolBar>

namespace ember {

/// Creates the main tool bar. The panels must already have registered its commands.
QToolBar* makeToolBar(Commands& commands);

} // namespace ember
