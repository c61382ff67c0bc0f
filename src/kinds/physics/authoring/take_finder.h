#pragma once

#include "authoring/tools.h"
#include "kinds/physics/outcome.h"

namespace ember {

/// Searches for takes that meet a directed outcome's goals. It uses Markov chain Monte Carlo, after
/// Chenney and Forsyth.
Result<std::vector<Proposal>> findTakes(const DocumentPtr& document, const ObjectId& id,
                                        const GoOn& goOn);

} // namespace ember
