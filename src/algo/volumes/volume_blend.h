#pragma once

#include "algo/volumes/volume.h"

namespace ember::volumes {

/// Blends two states of one simulation, from `from` at 0 to `to` at 1. An average would be fainter
/// and flatter than either, so its values are then matched to the blend of their histograms.
Volume blendKeepingContrast(const Volume& from, const Volume& to, float fraction);

} // namespace ember::volumes
