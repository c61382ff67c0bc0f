#pragma once

#include "ui/over_life/over_life_strip.h"

namespace ember::ui {

/// Edits a curve over life. When detailed, the selected point has tangent handles.
class CurveStrip : public OverLifeStrip {
public:
    CurveStrip(const PropertyBinding& binding, bool detailed);

    glm::dvec2 coordinatesOf(PointRef point) const override;
    QPointF screenPositionOf(PointRef point) const override {
        return toScreen(coordinatesOf(point));
    }

    /// `side` is −1 for the in handle and 1 for the out handle.
    QPointF handlePosition(PointRef point, int side) const;
    QPointF toScreen(const glm::dvec2& coordinates) const;

private:
    const curves::UnitCurve& curveOf(bool second) const;
    glm::dvec2 fromScreen(QPointF at) const;
    QPolygonF polylineOf(const curves::UnitCurve& curve) const;
    void paintValueAxis(QPainter& painter) const;
    void setSlopes(PointRef point, std::optional<glm::dvec2> slopes);

    QRectF plotRect() const override;
    void paint(QPainter& painter) const override;
    void valueChanged() override;
    bool handleControlPress(QPointF at) override;
    void addContextActions(QMenu& menu, std::optional<PointRef> point) override;
    bool isOnSecondCurve(QPointF at) const override;
    glm::dvec2 coordinatesAt(QPointF at, const glm::dvec2& before) const override;
    model::Value withCoordinates(const model::Value& value, PointRef point,
                                 const glm::dvec2& coordinates) const override;
    model::Value withNewPoint(PointRef point, double fraction) const override;

    model::Range visibleRange_{0, 1}; ///< The visible value range, which is fixed during a drag.
};

} // namespace ember::ui
