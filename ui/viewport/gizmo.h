#pragma once

#include "ui/viewport/projector.h"

#include <QPolygonF>

class QPainter;

namespace ember::ui {

/// The part of a transform that the gizmo edits.
enum class GizmoMode { Move, Rotate, Scale };

/// The screen-space handles that move, rotate or scale the selection.
class Gizmo {
public:
    /// One draggable part of the gizmo, with its shape in widget pixels.
    struct Handle {
        enum class Type { Axis, Plane, Ring, Centre };

        Type type;
        int axis;             ///< 0 to 2, or 3 for the view axis.
        glm::dvec3 direction; ///< An axis handle's direction; otherwise the handle's normal.
        QList<QLineF> lines{};
        QPolygonF area{};
    };

    /// Move and Rotate use the world axes. Scale uses the axes of `orientation`.
    Gizmo(GizmoMode mode, const Projector& projector, const glm::dvec3& pivot,
          const glm::dquat& orientation);

    GizmoMode mode() const { return mode_; }
    const glm::dvec3& pivot() const { return pivot_; }
    const std::vector<Handle>& handles() const { return handles_; }
    const Handle* handleAt(QPointF point) const;

    void paint(QPainter& painter, const Handle* highlighted) const;

private:
    void addAxis(int axis, const glm::dvec3& direction);
    void addPlane(int axis, const glm::dvec3& normal);
    void addRing(int axis, const glm::dvec3& normal, double radius);

    GizmoMode mode_;
    Projector projector_;
    glm::dvec3 pivot_;
    double arrowLength_; ///< In metres.
    std::vector<Handle> handles_;
};

} // namespace ember::ui
