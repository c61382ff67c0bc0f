#pragma once

#include "sim/debug_overlay.h"
#include "ui/viewport/projector.h"

class QPainter;

namespace ember::ui::overlay {

/// Paints the overlay's marks over the scene, their legend in the bottom left of `area`, and the
/// overlay's image, such as an agent's view, in the bottom right.
void paintDebugOverlay(QPainter& painter, const Projector& projector,
                       const sim::DebugOverlay& debugOverlay, const QRectF& area);

} // namespace ember::ui::overlay
