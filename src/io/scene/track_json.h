#pragma once

#include "io/json/json_node.h"
#include "model/object.h"

namespace ember::io {

/// Reads an object's `tracks`. A track on a whole vector or range becomes one for each component.
void readTracks(const JsonNode& node, model::Object& object);
OrderedJson writeTracks(const model::Object& object);

/// The names of `allInterpolations()`, in order.
const std::vector<std::string>& interpolationNames();

} // namespace ember::io
