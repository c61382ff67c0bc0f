#pragma once

#include "kinds/flocks/boid_steering.h"

namespace ember::flocks {

/// Builds the instances that draw a flock's agents. A ground agent is positioned by its feet.
sim::InstanceBatch buildAgentInstances(const std::vector<agents::AgentState>& bodies,
                                       const AgentArrays& agents, const sim::EvalContext& context);

} // namespace ember::flocks
