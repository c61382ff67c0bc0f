#pragma once

#include "authoring/tools.h"

namespace ember::fluids {

Result<> addEmbers(const authoring::AuthoringRegistry& registry, model::Document& document,
                   const model::ObjectId& id, const authoring::OperationContext& context);

/// A fluid that never stops becomes a loop. It is hidden, with the particles that it carries.
Result<> bakeToFlipbook(const authoring::AuthoringRegistry& registry, model::Document& document,
                        const model::ObjectId& id, const authoring::OperationContext& context);

} // namespace ember::fluids
