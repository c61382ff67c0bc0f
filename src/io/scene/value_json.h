#pragma once

#include "io/json/json_node.h"
#include "model/slot.h"

/// Convert property values from and to JSON. File references are relative to `folder`.
namespace ember {

Value readValue(const JsonNode& node, const Property& property, const std::string& folder);
OrderedJson writeValue(const Value& value, const Property& property, const std::string& folder);

/// The same for a property path, which may name one component of its property.
Value readValue(const JsonNode& node, const Slot& slot, const std::string& folder);
OrderedJson writeValue(const Value& value, const Slot& slot, const std::string& folder);

} // namespace ember
