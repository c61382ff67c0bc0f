#pragma once

#include "io/json/json_node.h"
#include "model/parameters.h"

namespace ember::io {

/// The value's form gives the type: a number, a colour, or true or false for a trigger.
model::Parameter readParameter(const std::string& name, const JsonNode& node);

/// These convert between a JSON object of names and values, and a `parameters` property's value.
model::Values readParameters(const JsonNode& node);
OrderedJson writeParameters(const model::Values& entries);

} // namespace ember::io
