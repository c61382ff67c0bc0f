#pragma once

#include "ui/timeline/key_layout.h"

namespace ember {

/// Keys at their values, on curves drawn by the evaluator that the simulation uses.
class CurveGraph : public KeyLayout {
public:
    using KeyLayout::KeyLayout;

    /// Maps a track's values to heights on the screen.
    struct Scale {
        double yOfZero;
        double pixelsPerUnit;

        double yOf(double value) const { return yOfZero - value * pixelsPerUnit; }
        double valueAt(double y) const { return (yOfZero - y) / pixelsPerUnit; }
    };

    /// Whether each curve is stretched to run from −1 to 1, so that all can be seen at once.
    bool normalised = false;

    Scale scaleOf(const TrackRef& track) const;
    QPointF pointOf(const ListedTrack& listed, const Key& key, int component = 0) const;

    /// The tip of a handle, if it has any effect on the curve.
    std::optional<QPointF> handleOf(const ListedTrack& listed, const Key& key, bool out) const;

    /// Fits the heights to these keys, or to all the curves if there are none.
    void frame(const KeySelection& keys);
    void zoomVertically(double factor, double y);

    void paintBackground(QPainter& painter) const override;
    void paintKeys(QPainter& painter) const override;
    KeySelection keysAt(QPointF point) const override;
    KeySelection keysIn(const QRectF& box) const override;
    std::span<const ListedTrack> tracksAt(QPointF point) const override;
    double valuePerPixel(const TrackRef& track) const override;
    std::unique_ptr<DragTool> toolAt(QPointF point) const override;
    void panVertically(double pixels) override { middle_ += pixels / pixelsPerUnit_; }

private:
    std::vector<const ListedTrack*> shownTracks() const;
    Scale viewScale() const {
        return {axis_.area.center().y() + middle_ * pixelsPerUnit_, pixelsPerUnit_};
    }
    void paintCurves(QPainter& painter, const ListedTrack& listed) const;
    void paintPoints(QPainter& painter, const ListedTrack& listed) const;

    double middle_ = 0; ///< The value at half height.
    double pixelsPerUnit_ = 40;
};

} // namespace ember
