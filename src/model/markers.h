#pragma once

#include "model/document.h"

namespace ember::model {

/// The times at which something that starts on `pattern` fires, in order. They are those of the
/// markers whose names match, and of the trigger with exactly that name on the nearest of the
/// object's ancestors, or on the scene.
std::vector<Ticks> markerTimesFor(const Document& document, const Object& object,
                                  const std::string& pattern);

/// The properties that `markerTimesFor` reads, as object id and key.
std::vector<std::pair<ObjectId, std::string>>
markerDependenciesOf(const Document& document, const Object& object, const std::string& pattern);

/// The objects whose parameters `object` can read, nearest first: its ancestors, then the scene.
std::vector<const Object*> enclosingObjectsOf(const Document& document, const Object& object);

} // namespace ember::model
