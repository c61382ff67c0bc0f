#pragma once

#include "ui/viewport/projector.h"

#include <QPolygonF>

class QPainter;

namespace ember {

enum class GizmoMode { Move, Rotate, Scale };

/// The handles that move, turn or scale the selection, as they stand on screen.
class Gizmo {
public:
    struct Handle {
        enum class Form { Axis, Plane, Ring, Centre };

        Form form;
        int axis;             ///< 0 to 2, or 3 for the line of sight.
        glm::dvec3 direction; ///< Along an axis; at right angles to anything else.
        QList<QLineF> lines{};
        QPolygonF area{};
    };

    /// Moving and turning go by the world's axes, and scaling by those of `orientation`.
    Gizmo(GizmoMode mode, const Projector& projector, const glm::dvec3& pivot,
          const glm::dquat& orientation);

    GizmoMode mode() const { return mode_; }
    const glm::dvec3& pivot() const { return pivot_; }
    const std::vector<Handle>& handles() const { return handles_; }
    const Handle* handleAt(QPointF point) const;

    void paint(QPainter& painter, const Handle* lit) const;

private:
    void addAxis(int axis, const glm::dvec3& direction);
    void addPlane(int axis, const glm::dvec3& normal);
    void addRing(int axis, const glm::dvec3& normal, double radius);

    GizmoMode mode_;
    Projector projector_;
    glm::dvec3 pivot_;
    double length_; ///< Of an arrow, in metres.
    std::vector<Handle> handles_;
};

} // namespace ember
