#pragma once

#include "authoring/operation.h"

namespace ember::flocks {

/// Gives a flock a new state machine, in which its agents perch on the nearest surface, take off
/// when a threat comes near or a neighbour raises the alarm, and return.
Result<> addPerchingMachine(model::Document& document, const model::ObjectId& id,
                            const authoring::OperationContext& context);

} // namespace ember::flocks
