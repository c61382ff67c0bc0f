#pragma once

#include "ui/inspector/property_binding.h"

class QMenu;

namespace ember::ui {

/// Adds a field's actions for linking, editing, baking and removing its driver, and for exposing it
/// as a parameter. It adds none if the property cannot be driven.
void addDriverActions(QMenu& menu, const PropertyBinding& binding);

} // namespace ember::ui
