#pragma once

#include "ui/profiles/profile_strip.h"

namespace ember {

/// Edits a gradient over life, as a bar with stops under it. Double-click a stop to set its colour.
class GradientStrip : public ProfileStrip {
public:
    GradientStrip(const Binding& binding, bool detailed);

    glm::dvec2 numbersOf(PointRef point) const override;
    QPointF positionOf(PointRef point) const override;

private:
    const Ramp& lineOf(bool second) const;
    QRectF barOf(bool second) const;

    QRectF plot() const override;
    void paint(QPainter& painter) const override;
    void valueChanged() override;
    void open(PointRef point) override;
    void addActions(QMenu& menu, std::optional<PointRef> point) override;
    bool isOnSecondLine(QPointF at) const override { return at.y() > plot().center().y(); }
    glm::dvec2 numbersAt(QPointF at, const glm::dvec2& before) const override {
        return {shareAt(at.x()), before.y};
    }
    Value withNumbers(const Value& value, PointRef point, const glm::dvec2& numbers) const override;
    Value withNewPoint(PointRef point, double share) const override;
};

} // namespace ember
