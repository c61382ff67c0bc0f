#pragma once

#include "kinds/flocks/flock.h"

/// What the editor tells an artist about a flock, and offers to do for one.
namespace ember {

/// Whether a behaviour can do anything with this target.
bool suitsConduct(const Document& document, const Conduct& conduct, const Object& target);

Behaviour::Doubts doubtsAboutFlock(const Document& document, const Object& object);
std::vector<Advice> adviceOnFlock(const Document& document, const Object& object);

/// Adds an emitter that draws a ribbon behind each agent.
Result<> addTrailsTo(Document& document, const ObjectId& id, const Task& task);

} // namespace ember
