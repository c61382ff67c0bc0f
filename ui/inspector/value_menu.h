#pragma once

#include "ui/inspector/property_binding.h"

class QMenu;
class QWidget;

namespace ember::ui {

/// Adds Copy, Paste, Save as and the saved values, if the property is a curve, a gradient or a
/// material.
void addValueTransferActions(QMenu& menu, const PropertyBinding& binding);

/// A button that opens a menu of those actions. Null for any other property.
QWidget* makeValueTransferButton(const PropertyBinding& binding);

} // namespace ember::ui
