#pragma once

#include "ui/timeline/band_rasterizer.h"
#include "ui/timeline/key_layout.h"

namespace ember::ui {

/// The curve editor's layout: keys at their values, on curves drawn by the simulation's evaluator.
class CurveGraph : public KeyLayout {
public:
    using KeyLayout::KeyLayout;

    /// Maps a track's values to y coordinates.
    struct ValueScale {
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

    ValueScale scaleOf(const model::TrackRef& track) const;
    QPointF keyPosition(const ListedTrack& listed, const curves::Key& key, int curve = 0) const;

    /// The position of a handle's tip; nothing if the handle does not affect the curve.
    std::optional<QPointF> handlePosition(const ListedTrack& listed, const curves::Key& key,
                                          bool out) const;

    /// Fits the vertical range to `keys`, or to all the curves if `keys` is empty.
    void frame(const model::KeySelection& keys);
    void zoomVertically(double factor, double y);

    void paintBackground(QPainter& painter) const override;
    void paintKeys(QPainter& painter) const override;
    model::KeySelection keysAt(QPointF point) const override;
    model::KeySelection keysIn(const QRectF& box) const override;
    std::span<const ListedTrack> tracksAt(QPointF point) const override;
    std::optional<ValueDrag> valueDragFor(const model::TrackRef& ref, QPointF from) const override;
    std::unique_ptr<DragTool> toolAt(QPointF point) const override;
    void panVertically(double pixels) override { centreValue_ += pixels / pixelsPerUnit_; }

private:
    struct ValueRange {
        double low = std::numeric_limits<double>::infinity();
        double high = -std::numeric_limits<double>::infinity();

        void add(double value) { *this = {std::min(low, value), std::max(high, value)}; }
        double middle() const { return low <= high ? (low + high) / 2 : 0; }
        double halfExtent() const { return high - low > 1e-9 ? (high - low) / 2 : 1; }
    };

    /// With more tracks than this, curves are rasterized in bulk and measured by their keys alone.
    static constexpr std::size_t maxDetailedTracks = 24;

    std::vector<const ListedTrack*> visibleTracks() const;
    int curveCount(const model::Track& track) const;
    glm::dvec4 plottedValue(const model::Track& track, Ticks time, bool modified) const;
    glm::dvec4 plottedValue(const model::Track& track, const curves::Key& key) const;
    ValueRange measureRange(const model::Track& track, const std::set<Ticks>* only) const;
    ValueScale viewScale() const {
        return {axis_.area.center().y() + centreValue_ * pixelsPerUnit_, pixelsPerUnit_};
    }

    std::unique_ptr<DragTool> makeHandleTool(const ListedTrack& listed, const curves::Key& key,
                                             QPointF point) const;
    std::unique_ptr<DragTool> makeSpeedTool(const ListedTrack& listed, const curves::Key& key,
                                            QPointF point) const;

    QColor colorOf(const ListedTrack& listed, int curve) const;
    void paintCurves(QPainter& painter, const ListedTrack& listed, bool modified) const;
    void paintKeyPoints(QPainter& painter, const ListedTrack& listed) const;
    void paintHandles(QPainter& painter, const ListedTrack& listed) const;
    void paintBulkCurves(QPainter& painter, std::span<const ListedTrack*> shown) const;

    /// `ratio` is the number of band pixels per view pixel.
    void rasterizeKeys(BandRasterizer& band, const ListedTrack& listed, double ratio) const;
    void rasterizeCurves(BandRasterizer& band, const ListedTrack& listed, double ratio,
                         std::span<const Ticks> times) const;
    ValueScale pixelScaleOf(const model::TrackRef& track, double ratio) const;

    double centreValue_ = 0; ///< The value at the vertical centre of the view.
    double pixelsPerUnit_ = 40;
    std::map<model::TrackRef, ValueRange> normalisedRanges_;
};

} // namespace ember::ui
