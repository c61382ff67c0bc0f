#pragma once

#include "algo/matchmove/bundle.h"
#include "core/result.h"

#include <functional>

namespace ember {

/// Finds an eye for every frame that sees anything, and a point for each track that agrees, up to a
/// turn, a shift and a scale of the whole. `focal` is a guess, unless the lens is known.
/// `goOn` is told the share that is done, and returns false to cancel.
Result<Bundle> solveCamera(const Sightings& seen, double focal, bool isLensKnown,
                           const std::function<bool(double)>& goOn);

} // namespace ember
