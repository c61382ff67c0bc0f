#pragma once

#include "sim/insight.h"
#include "ui/viewport/projector.h"

class QPainter;

namespace ember::overlay {

/// Paints the overlay's marks over the scene, their legend in the bottom left of `area`, and the
/// overlay's image, such as an agent's view, in the bottom right.
void paintInsight(QPainter& painter, const Projector& projector, const Insight& insight,
                  const QRectF& area);

} // namespace ember::overlay
