#pragma once

#include "sim/insight.h"
#include "ui/viewport/projector.h"

class QPainter;

namespace ember::overlay {

/// Its marks in the scene; and in the bottom left of `area`, their legend and what it sees.
void paintInsight(QPainter& painter, const Projector& projector, const Insight& insight,
                  const QRectF& area);

} // namespace ember::overlay
