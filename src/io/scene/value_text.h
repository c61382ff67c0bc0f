#pragma once

#include "core/result.h"
#include "model/property.h"

namespace ember::io {

/// One property's value as JSON text, for the clipboard or a file of its own. The paths of any
/// files are from the root folder.
std::string valueToText(const model::Value& value, const model::Property& property);
Result<model::Value> valueFromText(const std::string& text, const model::Property& property);

} // namespace ember::io
