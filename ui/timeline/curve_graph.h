#pragma once

#include "ui/timeline/key_layout.h"
#include "ui/timeline/pixel_band.h"

namespace ember {

/// The curve editor's layout: keys at their values, on curves drawn by the simulation's evaluator.
class CurveGraph : public KeyLayout {
public:
    using KeyLayout::KeyLayout;

    /// Maps a track's values to y coordinates.
    struct Scale {
        double yOfZero;
        double pixelsPerUnit;

        double yOf(double value) const { return yOfZero - value * pixelsPerUnit; }
        double valueAt(double y) const { return (yOfZero - y) / pixelsPerUnit; }
    };

    /// Whether each curve is stretched to run from −1 to 1, so that all can be seen at once.
    bool normalised = false;

    /// Whether curves show change per second. An orientation then has a single curve, in degrees.
    bool showsSpeed = false;

    /// Recomputes the value ranges for the normalised view. Do not call it during a drag, or the
    /// curves would shift under the mouse.
    void renormalise();

    Scale scaleOf(const TrackRef& track) const;
    QPointF pointOf(const ListedTrack& listed, const Key& key, int curve = 0) const;

    /// The position of a handle's tip; nothing if the handle does not affect the curve.
    std::optional<QPointF> handleOf(const ListedTrack& listed, const Key& key, bool out) const;

    /// Fits the vertical range to `keys`, or to all the curves if `keys` is empty.
    void frame(const KeySelection& keys);
    void zoomVertically(double factor, double y);

    void paintBackground(QPainter& painter) const override;
    void paintKeys(QPainter& painter) const override;
    KeySelection keysAt(QPointF point) const override;
    KeySelection keysIn(const QRectF& box) const override;
    std::span<const ListedTrack> tracksAt(QPointF point) const override;
    std::optional<ValueGrab> grabValue(const TrackRef& ref, QPointF from) const override;
    std::unique_ptr<DragTool> toolAt(QPointF point) const override;
    void panVertically(double pixels) override { middle_ += pixels / pixelsPerUnit_; }

private:
    struct ValueSpan {
        double low = std::numeric_limits<double>::infinity();
        double high = -std::numeric_limits<double>::infinity();

        void add(double value) { *this = {std::min(low, value), std::max(high, value)}; }
        double middle() const { return low <= high ? (low + high) / 2 : 0; }
        double half() const { return high - low > 1e-9 ? (high - low) / 2 : 1; }
    };

    /// With more tracks than this, curves are rasterized in bulk and measured by their keys alone.
    static constexpr std::size_t crowd = 24;

    std::vector<const ListedTrack*> shownTracks() const;
    int curveCount(const Track& track) const;
    glm::dvec4 plotted(const Track& track, Ticks time, bool modified) const;
    glm::dvec4 plotted(const Track& track, const Key& key) const;
    ValueSpan measure(const Track& track, const std::set<Ticks>* only) const;
    Scale viewScale() const {
        return {axis_.area.center().y() + middle_ * pixelsPerUnit_, pixelsPerUnit_};
    }

    std::unique_ptr<DragTool> handleTool(const ListedTrack& listed, const Key& key,
                                         QPointF point) const;
    std::unique_ptr<DragTool> speedTool(const ListedTrack& listed, const Key& key,
                                        QPointF point) const;

    QColor colorOf(const ListedTrack& listed, int curve) const;
    void paintCurves(QPainter& painter, const ListedTrack& listed, bool modified) const;
    void paintPoints(QPainter& painter, const ListedTrack& listed) const;
    void paintHandles(QPainter& painter, const ListedTrack& listed) const;
    void paintCrowd(QPainter& painter, std::span<const ListedTrack*> shown) const;

    /// `ratio` is the number of band pixels per view pixel.
    void plotKeys(PixelBand& band, const ListedTrack& listed, double ratio) const;
    void plotCurves(PixelBand& band, const ListedTrack& listed, double ratio,
                    std::span<const Ticks> times) const;
    Scale pixelScaleOf(const TrackRef& track, double ratio) const;

    double middle_ = 0; ///< The value at the vertical centre of the view.
    double pixelsPerUnit_ = 40;
    std::map<TrackRef, ValueSpan> normalSpans_;
};

} // namespace ember
