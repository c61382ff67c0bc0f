#pragma once

#include "ui/viewport/gizmo.h"

namespace ember::ui {

/// Converts a drag of a gizmo handle to a world-space translation, rotation or scale. With `snap`,
/// the steps are 0.1 m, 15° and a scale factor of 0.1.
class GizmoDrag {
public:
    GizmoDrag(const Projector& projector, const Gizmo& gizmo, Gizmo::Handle handle, QPointF from);

    GizmoMode mode() const { return mode_; }
    const glm::dvec3& pivot() const { return pivot_; }
    const glm::dquat& orientation() const { return orientation_; }

    /// Whether it acts along or about one of the local axes.
    bool usesLocalAxis() const { return isLocal_ && handle_.axis < 3; }

    /// X, Y or Z locks that axis, or with Shift the other two. A second press swaps world and local
    /// axes, and a third unlocks. Digits and arithmetic give an exact amount.
    void handleKey(int key, Qt::KeyboardModifiers modifiers);

    /// For the status bar: the lock and the typed amount, or how to use them.
    QString describe() const;

    /// Draws the locked axis.
    void paint(QPainter& painter) const;

    /// Returns nothing if the handle is seen edge on.
    std::optional<glm::dvec3> translationTo(QPointF point, bool snap) const;

    /// Returns a rotation vector. The angle accumulates past 360°, so call this on every mouse
    /// move.
    glm::dvec3 rotationTo(QPointF point, bool snap);

    /// The factors along the local axes.
    glm::dvec3 scaleTo(QPointF point, bool snap) const;

private:
    void lockAxis(int axis, bool locksPlane);
    glm::dvec3 directionOf(int axis) const;
    std::optional<double> typedAmount() const;
    std::optional<glm::dvec3> pointOnHandle(QPointF point) const;

    Projector projector_;
    GizmoMode mode_;
    glm::dvec3 pivot_;
    glm::dquat orientation_;
    bool startsLocal_;
    bool isLocal_;
    QPointF centre_;
    Gizmo::Handle handle_;
    Gizmo::Handle viewHandle_;
    QPointF from_;
    QPointF lastPoint_;
    double sweptDegrees_ = 0;
    std::string typed_;
};

} // namespace ember::ui
