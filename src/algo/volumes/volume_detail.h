#pragma once

#include "algo/volumes/volume.h"

namespace ember::volumes {

/// How many empty cells a volume needs round its contents, for `withDetail` to move them into.
int detailMarginOf(const VolumeDetail& detail, float maxCellsPerSecond);

/// A simulated volume as it is drawn: moved on by its lag, and displaced by noise that follows the
/// flow. If it has noise and `maxCells` allows, the result has cells of half the size. It has no
/// velocities.
Volume withDetail(const Volume& volume, std::size_t maxCells);

/// Enough for a fine image, in about a gigabyte.
constexpr std::size_t maxDetailedCells = 16'000'000;

} // namespace ember::volumes
