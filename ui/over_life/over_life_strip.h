#pragma once

#include "ui/inspector/property_binding.h"
#include "ui/widgets/drag_tool.h"

#include <QWidget>

class QMenu;

namespace ember::ui {

/// Shows a curve or a gradient over life and edits its points. It is compact in the inspector, and
/// fills the Over life tab when `detailed`.
///
/// Drag a point to move it, or drag anywhere else to add one. Ctrl+click removes one.
class OverLifeStrip : public QWidget {
    Q_OBJECT

public:
    /// Identifies a point on the first curve, or on the second curve of a random pair.
    struct PointRef {
        bool second = false;
        std::size_t index = 0;

        bool operator==(const PointRef&) const = default;
    };

    /// Creates a curve strip or a gradient strip, according to the property's type.
    static OverLifeStrip* create(const PropertyBinding& binding, bool detailed);

    void refresh();

    bool isRandomPair() const;
    void setRandomPair(bool random);

    const std::optional<PointRef>& selected() const { return selected_; }
    void removeSelected();

    /// A point's coordinates: its position from 0 to 1, and its value (alpha, for a gradient).
    virtual glm::dvec2 coordinatesOf(PointRef point) const = 0;
    void previewCoordinates(PointRef point, const glm::dvec2& coordinates);

    virtual QPointF screenPositionOf(PointRef point) const = 0;

Q_SIGNALS:
    void selectionChanged();

protected:
    OverLifeStrip(PropertyBinding binding, bool detailed);

    /// Calls `change` with the points of one curve or gradient of the pair, and rebuilds it.
    template <class Pair, class Change>
    static model::Value withPoints(model::Value value, bool second, Change change) {
        auto& curve = second ? value.as<Pair>().max.value() : value.as<Pair>().min;
        auto points = curve.points();
        change(points);
        curve = std::decay_t<decltype(curve)>(std::move(points));
        return value;
    }

    const PropertyBinding& binding() const { return binding_; }
    const model::Value& value() const { return value_; }
    bool isDetailed() const { return detailed_; }
    bool isDragging() const { return tools_.isActive(); }
    std::vector<PointRef> points() const;

    /// The rectangle whose width spans fractions 0 to 1.
    virtual QRectF plotRect() const = 0;
    double fractionAt(double x) const;
    double xOf(double fraction) const { return plotRect().left() + fraction * plotRect().width(); }

    /// Previews `change` as the mouse moves, as one undo step.
    void startDrag(QPointF from, std::function<model::Value(QPointF)> change);
    void paintFractionAxis(QPainter& painter) const;

    virtual void paint(QPainter& painter) const = 0;
    virtual void valueChanged() {}

    /// Handles a press on a control other than a point. Returns whether the press was consumed.
    virtual bool handleControlPress(QPointF /*at*/) { return false; }
    virtual void editPoint(PointRef /*point*/) {}
    virtual void addContextActions(QMenu& menu, std::optional<PointRef> point) = 0;

    /// Whether a new point at `at` belongs to the second curve of the pair.
    virtual bool isOnSecondCurve(QPointF at) const = 0;
    /// The coordinates of a point dragged to `at`. For a new point, `before.y` is −1.
    virtual glm::dvec2 coordinatesAt(QPointF at, const glm::dvec2& before) const = 0;

    virtual model::Value withCoordinates(const model::Value& value, PointRef point,
                                         const glm::dvec2& coordinates) const = 0;

    /// Returns the value with a point inserted on the existing curve.
    virtual model::Value withNewPoint(PointRef point, double fraction) const = 0;

    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    std::vector<double> pointFractions(const model::Value& value, bool second) const;
    std::optional<PointRef> pointAt(QPointF at) const;

    /// Where a new point at `at` would be inserted; nothing if the curve is full.
    std::optional<PointRef> insertionPointAt(QPointF at) const;

    /// Returns `value` with the point moved, but kept between its neighbours.
    model::Value withPointMoved(const model::Value& value, PointRef point,
                                glm::dvec2 coordinates) const;
    void select(std::optional<PointRef> point);

    PropertyBinding binding_;
    bool detailed_;
    model::Value value_;
    std::optional<PointRef> selected_;
    DragToolController tools_{[this] { update(); }};
};

} // namespace ember::ui
