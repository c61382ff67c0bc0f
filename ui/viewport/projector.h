#pragma once

#include "algo/geometry/polylines.h"
#include "sim/view.h"

#include <QLineF>
#include <QList>
#include <QSizeF>

namespace ember::ui {

/// Converts between world space and a widget's pixels, for one view.
class Projector {
public:
    Projector(const sim::View& view, QSizeF size);

    const sim::View& view() const { return view_; }

    /// Returns nothing for a point behind the camera.
    std::optional<QPointF> project(const glm::dvec3& point) const;

    /// The segments of a polyline in pixels, clipped to a margin around the viewport.
    QList<QLineF> project(const geometry::Polyline& line,
                          const glm::dmat4& world = glm::dmat4(1)) const;

    geometry::Ray rayAt(QPointF pixel) const;
    /// The point on a line, or on a plane, that corresponds to a pixel; nothing if it is not in
    /// view.
    std::optional<glm::dvec3> unprojectToLine(QPointF pixel, const geometry::Ray& line) const;
    std::optional<glm::dvec3> unprojectToPlane(QPointF pixel, const glm::dvec3& point,
                                               const glm::dvec3& normal) const;

    double metresPerPixel(const glm::dvec3& at) const;

    /// The unit vector from `point` towards the camera.
    glm::dvec3 directionToCamera(const glm::dvec3& point) const;

private:
    QPointF clipToPixel(const glm::dvec4& clip) const;

    sim::View view_;
    QSizeF size_;
    glm::dmat4 worldToClip_;
};

double distanceBetween(QPointF point, const QList<QLineF>& lines);

inline double distanceBetween(QPointF a, QPointF b) {
    return QLineF(a, b).length();
}

} // namespace ember::ui
