#pragma once

#include "authoring/authoring.h"

namespace ember::titles {

/// Keys the group `partsKey` from the playhead on, so that the parts drop and grow into place in
/// turn.
Result<> animateIn(const std::string& partsKey, model::Document& document,
                   const model::ObjectId& id, const authoring::OperationContext& context);

/// Adds a rigid body that takes the object's place at the playhead, and breaks.
Result<> shatter(const authoring::AuthoringRegistry& registry, model::Document& document,
                 const model::ObjectId& id, const authoring::OperationContext& context);

} // namespace ember::titles
