#pragma once

#include "authoring/tools.h"
#include "kinds/physics/directed_outcome.h"

namespace ember::physics {

/// Searches for takes that meet a directed outcome's goals. It uses Markov chain Monte Carlo, after
/// Chenney and Forsyth.
Result<std::vector<authoring::SettingsSearchResult>>
findTakes(const model::DocumentPtr& document, const model::ObjectId& id,
          const authoring::ProgressCallback& onProgress);

} // namespace ember::physics
