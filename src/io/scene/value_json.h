#pragma once

#include "io/json/json_node.h"
#include "model/slot.h"

/// Property values in JSON. `folder` is what file references are relative to.
namespace ember {

Value readValue(const JsonNode& node, const Property& property, const std::string& folder);
OrderedJson writeValue(const Value& value, const Property& property, const std::string& folder);

/// The same for a slot, which may be one component of its property.
Value readValue(const JsonNode& node, const Slot& slot, const std::string& folder);
OrderedJson writeValue(const Value& value, const Slot& slot, const std::string& folder);

} // namespace ember
