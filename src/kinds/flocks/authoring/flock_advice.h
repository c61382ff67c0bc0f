#pragma once

#include "authoring/authoring.h"
#include "kinds/flocks/flock.h"

/// What the editor tells an artist about a flock, and offers to do for one.
namespace ember {

/// Whether a behaviour can do anything with this target.
bool suitsConduct(const Conduct& conduct, const Object& target);

Diagnostics doubtsAboutFlock(const Document& document, const Object& object);
std::vector<Advice> adviceOnFlock(const AuthoringRegistry& registry, const Document& document,
                                  const Object& object);

/// Adds an emitter that draws a ribbon behind each agent.
Result<> addTrailsTo(const AuthoringRegistry& registry, Document& document, const ObjectId& id,
                     const Task& task);

} // namespace ember
