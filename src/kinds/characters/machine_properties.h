#pragma once

#include "ai/state_machine.h"

namespace ember::characters {

model::Properties machineProperties();

/// Whether the action's target was deleted, and nothing has been chosen in its place.
bool hasLostTarget(const ai::StateMachine::Action& action);

} // namespace ember::characters
