#pragma once

#include "sim/behaviour.h"
#include "ui/session/session.h"

namespace ember::ui {

/// Runs an operation on the active object, with progress and a way to cancel if it takes a while.
/// If it fails, the reason stays under the button. `currentOperation` is called at each click.
QWidget* makeOperationButton(Session& session,
                             const std::function<authoring::Operation()>& currentOperation);

} // namespace ember::ui
