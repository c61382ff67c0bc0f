#pragma once

#include "kinds/flocks/pilot.h"

namespace ember {

/// Builds the instances that draw a flock's agents. A ground agent is positioned by its feet.
Population looksOfAgents(const std::vector<Body>& bodies, const std::vector<Bearing>& bearings,
                         const std::vector<Swimmer>& heroes, const Moment& moment);

} // namespace ember
