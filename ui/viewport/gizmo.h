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

    /// `orientation` gives the local axes, which Scale always uses.
    Gizmo(GizmoMode mode, const Projector& projector, const glm::dvec3& pivot,
          const glm::dquat& orientation, bool isLocal);

    GizmoMode mode() const { return mode_; }
    const glm::dvec3& pivot() const { return pivot_; }
    const glm::dquat& orientation() const { return orientation_; }
    bool isLocal() const { return isLocal_; }

    /// The handle that acts in the plane of the view.
    Handle viewHandle() const;
    const std::vector<Handle>& handles() const { return handles_; }
    const Handle* handleAt(QPointF point) const;

    void paint(QPainter& painter, const Handle* highlighted) const;

private:
    glm::dvec3 axisDirection(int axis) const;
    void addAxis(int axis, const glm::dvec3& direction);
    void addPlane(int axis, const glm::dvec3& normal);
    void addRing(int axis, const glm::dvec3& normal, double radius);

    GizmoMode mode_;
    Projector projector_;
    glm::dvec3 pivot_;
    glm::dquat orientation_;
    bool isLocal_;
    double arrowLength_; ///< In metres.
    std::vector<Handle> handles_;
};

} // namespace ember::ui
