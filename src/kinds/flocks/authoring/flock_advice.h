#pragma once

#include "authoring/authoring.h"
#include "kinds/flocks/flock.h"

/// Diagnostics, quick fixes and operations for flocks.
namespace ember {

/// Whether `target` is a kind of object that the behaviour can use.
bool suitsConduct(const Conduct& conduct, const Object& target);

Diagnostics doubtsAboutFlock(const Document& document, const Object& object);
std::vector<Advice> adviceOnFlock(const AuthoringRegistry& registry, const Document& document,
                                  const Object& object);

/// Adds an emitter that draws a ribbon behind each agent.
Result<> addTrailsTo(const AuthoringRegistry& registry, Document& document, const ObjectId& id,
                     const Task& task);

} // namespace ember
