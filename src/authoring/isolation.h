#pragma once

#include "model/object_edits.h"

namespace ember {

/// Whether the objects added in `after` could change how any object of `before` moves.
bool disturbs(const Document& before, const Document& after);

/// Puts objects under one isolated parent without moving them, and returns the parent's id. The
/// parent is the first object if that is a static group, or else a new group.
ObjectId isolate(Document& document, const ObjectIds& ids, const Registry& kinds,
                 const std::string& name);

} // namespace ember
