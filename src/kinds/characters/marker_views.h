#pragma once

#include "algo/rigs/markers.h"
#include "model/object_edits.h"

namespace ember {

/// The markers that trackers see, placed in the world for each of the scene's frames. A view that
/// misses by more than `tolerance` pixels is outvoted. Null if they name none.
MarkersPtr triangulatedMarkers(const Document& document, const ObjectIds& trackers,
                               double tolerance);

} // namespace ember
