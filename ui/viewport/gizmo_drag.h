#pragma once

#include "ui/viewport/gizmo.h"

namespace ember::ui {

/// Converts a drag of a gizmo handle to a world-space translation, rotation or scale. With `snap`,
/// the steps are 0.1 m, 15° and a scale factor of 0.1.
class GizmoDrag {
public:
    GizmoDrag(const Projector& projector, const Gizmo& gizmo, Gizmo::Handle handle, QPointF from);

    GizmoMode mode() const { return mode_; }

    /// Returns nothing if the handle is seen edge on.
    std::optional<glm::dvec3> translationTo(QPointF point, bool snap) const;

    /// Returns a rotation vector. The angle accumulates past 360°, so call this on every mouse
    /// move.
    glm::dvec3 rotationTo(QPointF point, bool snap);
    glm::dvec3 scaleTo(QPointF point, bool snap) const;

private:
    std::optional<glm::dvec3> pointOnHandle(QPointF point) const;

    Projector projector_;
    GizmoMode mode_;
    glm::dvec3 pivot_;
    QPointF centre_;
    Gizmo::Handle handle_;
    QPointF from_;
    QPointF lastPoint_;
    double sweptDegrees_ = 0;
};

} // namespace ember::ui
