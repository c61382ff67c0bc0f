#pragma once

#include "algo/matchmove/bundle.h"
#include "core/result.h"

#include <functional>

namespace ember {

/// Solves a camera pose for every frame that has observations, and a 3D point for every consistent
/// track, up to a global rotation, translation and scale. `focalLength` is an initial guess unless
/// `isFocalLengthKnown`. `onProgress` receives the fraction done, and returns false to cancel.
Result<Bundle> solveCamera(const Sightings& seen, double focal, bool isLensKnown,
                           const std::function<bool(double)>& goOn);

} // namespace ember
