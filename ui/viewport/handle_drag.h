#pragma once

#include "ui/viewport/gizmo.h"

namespace ember {

/// What a drag of one of the gizmo's handles amounts to, in the world. With `snap`, it goes by
/// 0.1 m, 15° or a tenth of the size.
class HandleDrag {
public:
    HandleDrag(const Projector& projector, const Gizmo& gizmo, Gizmo::Handle handle, QPointF from);

    GizmoMode mode() const { return mode_; }

    /// Nothing if the handle is seen edge on.
    std::optional<glm::dvec3> shiftTo(QPointF point, bool snap) const;

    /// A rotation vector. It counts on past a whole turn, so it must hear of every movement.
    glm::dvec3 turnTo(QPointF point, bool snap);
    glm::dvec3 scaleTo(QPointF point, bool snap) const;

private:
    std::optional<glm::dvec3> pointOnHandle(QPointF point) const;

    Projector projector_;
    GizmoMode mode_;
    glm::dvec3 pivot_;
    QPointF centre_;
    Gizmo::Handle handle_;
    QPointF from_;
    QPointF last_;
    double sweptDegrees_ = 0;
};

} // namespace ember
