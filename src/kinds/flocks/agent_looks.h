#pragma once

#include "kinds/flocks/pilot.h"

namespace ember {

/// A walker's position is that of its feet.
Population looksOfAgents(const std::vector<Body>& bodies, const std::vector<Bearing>& bearings,
                         const std::vector<Swimmer>& heroes, const Moment& moment);

} // namespace ember
