#pragma once

#include "io/json/json_node.h"
#include "model/property_path.h"

/// Convert property values from and to JSON. File references are relative to `folder`.
namespace ember::io {

model::Value readValue(const JsonNode& node, const model::Property& property,
                       const std::string& folder);
OrderedJson writeValue(const model::Value& value, const model::Property& property,
                       const std::string& folder);

/// The same for a property path, which may name one component of its property.
model::Value readValue(const JsonNode& node, const model::PropertyPath& propertyPath,
                       const std::string& folder);
OrderedJson writeValue(const model::Value& value, const model::PropertyPath& propertyPath,
                       const std::string& folder);

} // namespace ember::io
