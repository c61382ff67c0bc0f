#pragma once

#include "ai/machine.h"

namespace ember {

Properties machineProperties();

/// Whether the action's target was deleted, and nothing has been chosen in its place.
bool hasLostTarget(const Machine::Action& action);

} // namespace ember
