#pragma once

#include "model/object_edits.h"

namespace ember::authoring {

/// Whether the objects added in `after` could change how any object of `before` moves.
bool additionsAffectExisting(const model::Document& before, const model::Document& after);

/// Puts objects under one isolated parent without moving them, and returns the parent's id. The
/// parent is the first object if that is a static group, or else a new group.
model::ObjectId isolateObjects(model::Document& document, const model::ObjectIds& ids,
                               const model::KindRegistry& kinds, const std::string& name);

} // namespace ember::authoring
