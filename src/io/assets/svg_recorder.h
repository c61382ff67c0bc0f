#pragma once

#include "core/result.h"

#include <QBrush>
#include <QPainterPath>
#include <QPen>
#include <QTransform>

namespace ember::io {

/// One element of a drawing, as it would be painted.
struct PaintedPath {
    QPainterPath path;
    QTransform transform;
    QBrush brush;
    QPen pen;
    double opacity;
};

/// The side of the square that a drawing's page is fitted into.
constexpr double svgPageSize = 1500;

/// Plays a sanitized SVG document through Qt's renderer, and returns what it paints, from back to
/// front.
Result<std::vector<PaintedPath>> recordSvg(const QByteArray& xml);

} // namespace ember::io
