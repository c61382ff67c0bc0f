#pragma once

#include "ui/over_life/over_life_strip.h"

namespace ember::ui {

/// Edits a gradient over life, as a bar with stops under it. Double-click a stop to set its colour.
class GradientStrip : public OverLifeStrip {
public:
    GradientStrip(const PropertyBinding& binding, bool detailed);

    glm::dvec2 coordinatesOf(PointRef point) const override;
    QPointF screenPositionOf(PointRef point) const override;

private:
    const curves::ColorRamp& rampOf(bool second) const;
    QRectF barRect(bool second) const;

    QRectF plotRect() const override;
    void paint(QPainter& painter) const override;
    void valueChanged() override;
    void editPoint(PointRef point) override;
    void addContextActions(QMenu& menu, std::optional<PointRef> point) override;
    bool isOnSecondCurve(QPointF at) const override { return at.y() > plotRect().center().y(); }
    glm::dvec2 coordinatesAt(QPointF at, const glm::dvec2& before) const override {
        return {fractionAt(at.x()), before.y};
    }
    model::Value withCoordinates(const model::Value& value, PointRef point,
                                 const glm::dvec2& coordinates) const override;
    model::Value withNewPoint(PointRef point, double fraction) const override;
};

} // namespace ember::ui
