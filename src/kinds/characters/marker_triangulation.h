#pragma once

#include "algo/rigs/markers.h"
#include "model/object_edits.h"

namespace ember::characters {

/// Triangulates the markers that the trackers see, in world space, for each frame of the scene. A
/// view that misses by more than `tolerance` pixels is rejected. Null if no marker is found.
rigs::MarkerSetPtr triangulatedMarkers(const model::Document& document,
                                       const model::ObjectIds& trackers, double tolerance);

} // namespace ember::characters
