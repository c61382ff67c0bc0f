#pragma once

#include "ui/session/command_registry.h"

#include <QToolBar>

namespace ember::ui {

/// Creates the main tool bar. The panels must already have registered its commands.
QToolBar* makeToolBar(CommandRegistry& commands);

} // namespace ember::ui
