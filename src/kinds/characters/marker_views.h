#pragma once

#include "algo/rigs/markers.h"
#include "model/object_edits.h"

namespace ember {

/// Triangulates the markers that the trackers see, in world space, for each frame of the scene. A
/// view that misses by more than `tolerance` pixels is rejected. Null if no marker is found.
MarkersPtr triangulatedMarkers(const Document& document, const ObjectIds& trackers,
                               double tolerance);

} // namespace ember
