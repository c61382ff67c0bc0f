#pragma once

#include "io/json/json_node.h"
#include "model/object.h"

namespace ember {

/// Reads an object's `tracks`. A track on a whole vector or range becomes one for each component.
void readTracks(const JsonNode& node, Object& object);
OrderedJson writeTracks(const Object& object);

/// The names of `allInterpolations()`, in order.
const std::vector<std::string>& interpolationNames();

} // namespace ember
