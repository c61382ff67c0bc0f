#pragma once

#include "ui/inspector/property_binding.h"

class QMenu;

namespace ember::ui {

/// The parameters that the inspector lists for an object: its own, and those that it inherits.
model::Parameters listedParametersOf(const model::Document& document, const model::Object& object);

/// A text that changes whenever their rows would.
std::string parameterLayoutOf(const model::Document& document, const model::Object& object);

/// Ends the parameters' section: a button that adds one or, for an instance, a hint if it has none.
QWidget* makeParameterFooter(Session& session, const model::Object& object);

/// Adds Rename and Remove, if the binding is to a parameter that its object declares.
void addParameterActions(QMenu& menu, const PropertyBinding& binding);

/// Nothing if it is cancelled.
std::optional<std::string> promptForParameterName(QWidget* parent, const QString& title,
                                                  const std::string& suggested);

} // namespace ember::ui
