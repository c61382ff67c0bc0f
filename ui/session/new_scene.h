#pragma once

#include "model/document.h"

namespace ember::ui {

/// What File › New opens: an empty scene that is lit by the sky, with a transparent background.
model::Document newScene();

} // namespace ember::ui
