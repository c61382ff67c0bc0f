#pragma once

#include "algo/matchmove/reconstruction.h"
#include "core/result.h"

#include <functional>

namespace ember::matchmove {

/// Solves a camera pose for every frame that has observations, and a 3D point for every consistent
/// track, up to a global rotation, translation and scale. `focalLength` is an initial guess unless
/// `isFocalLengthKnown`. `onProgress` receives the fraction done, and returns false to cancel.
Result<Reconstruction> solveCamera(const Observations& observations, double focalLength,
                                   bool isFocalLengthKnown,
                                   const std::function<bool(double)>& onProgress);

} // namespace ember::matchmove
