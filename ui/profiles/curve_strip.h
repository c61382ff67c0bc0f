#pragma once

#include "ui/profiles/profile_strip.h"

namespace ember {

/// Edits a curve over life. When detailed, the selected point has tangent handles.
class CurveStrip : public ProfileStrip {
public:
    CurveStrip(const Binding& binding, bool detailed);

    glm::dvec2 numbersOf(PointRef point) const override;
    QPointF positionOf(PointRef point) const override { return toScreen(numbersOf(point)); }

    /// `side` is −1 for the in handle and 1 for the out handle.
    QPointF handleOf(PointRef point, int side) const;
    QPointF toScreen(const glm::dvec2& numbers) const;

private:
    const UnitCurve& lineOf(bool second) const;
    glm::dvec2 fromScreen(QPointF at) const;
    QPolygonF outlineOf(const UnitCurve& curve) const;
    void paintValueScale(QPainter& painter) const;
    void setSlopes(PointRef point, std::optional<glm::dvec2> slopes);

    QRectF plot() const override;
    void paint(QPainter& painter) const override;
    void valueChanged() override;
    bool pressExtra(QPointF at) override;
    void addActions(QMenu& menu, std::optional<PointRef> point) override;
    bool isOnSecondLine(QPointF at) const override;
    glm::dvec2 numbersAt(QPointF at, const glm::dvec2& before) const override;
    Value withNumbers(const Value& value, PointRef point, const glm::dvec2& numbers) const override;
    Value withNewPoint(PointRef point, double share) const override;

    Range shown_{0, 1}; ///< The visible value range, which is fixed during a drag.
};

} // namespace ember
