#pragma once

#include "model/object_edits.h"

namespace ember {

/// Whether the objects that `after` has gained could change how any object of `before` moves.
bool disturbs(const Document& before, const Document& after);

/// Puts objects under one isolated parent, without moving them. That is the first of them if it is
/// a plain group, or else a new group. Gives its id.
ObjectId isolate(Document& document, const ObjectIds& ids, const Registry& kinds,
                 const std::string& name);

} // namespace ember
