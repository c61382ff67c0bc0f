#pragma once

#include "algo/geometry/outlines.h"

#include <QPainterPath>

namespace ember::io {

/// An area of the plane, as closed contours that do not cross. Curves are followed to within half a
/// unit, so draw them about a thousand units across.
class FilledArea {
public:
    /// The path's fill rule decides what is inside. Coordinates must be within `maxCoordinate`.
    explicit FilledArea(const QPainterPath& path);

    static constexpr double maxCoordinate = 1e7;

    std::size_t pointCount() const;
    QRectF bounds() const;

    void subtract(const std::vector<const FilledArea*>& others);

    /// `transform` is applied to the result's points.
    geometry::FlatShape triangulate(const QTransform& transform) const;

private:
    /// In fixed point.
    using Contours = std::vector<std::vector<glm::i64vec2>>;
    Contours contours_;
};

} // namespace ember::io
