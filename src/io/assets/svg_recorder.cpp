#include "io/assets/svg_recorder.h"

#include <QPaintEngine>
#include <QPainter>
#include <QSvgRenderer>
#include <fmt/format.h>

namespace ember::io {
namespace {

constexpr std::size_t maxSvgShapes = 2000;
constexpr int maxSvgPathElements = 100'000;

class RecordingEngine : public QPaintEngine {
public:
    RecordingEngine() : QPaintEngine(AllFeatures) {}

    std::vector<PaintedPath> paths;
    bool isOverLimit = false;

    bool begin(QPaintDevice* /*device*/) override { return true; }
    bool end() override { return true; }
    Type type() const override { return User; }
    void updateState(const QPaintEngineState& /*state*/) override {}
    void drawPixmap(const QRectF& /*target*/, const QPixmap& /*pixmap*/,
                    const QRectF& /*source*/) override {}

    void drawPath(const QPainterPath& path) override { record(path, painter()->brush()); }

    using QPaintEngine::drawPolygon;
    void drawPolygon(const QPointF* points, int count, PolygonDrawMode mode) override {
        QPainterPath path;
        path.setFillRule(mode == OddEvenMode ? Qt::OddEvenFill : Qt::WindingFill);
        path.addPolygon(QList<QPointF>(points, points + count));
        if (mode != PolylineMode)
            path.closeSubpath();
        record(path, mode == PolylineMode ? QBrush() : painter()->brush());
    }

private:
    void record(const QPainterPath& path, const QBrush& brush) {
        if (isOverLimit || (brush.style() == Qt::NoBrush && painter()->pen().style() == Qt::NoPen))
            return;
        elementCount_ += path.elementCount();
        paths.push_back(
            {path, painter()->combinedTransform(), brush, painter()->pen(), painter()->opacity()});
        isOverLimit = paths.size() > maxSvgShapes || elementCount_ > maxSvgPathElements;
    }

    int elementCount_ = 0;
};

class RecordingDevice : public QPaintDevice {
public:
    mutable RecordingEngine engine;

    QPaintEngine* paintEngine() const override { return &engine; }

protected:
    int metric(PaintDeviceMetric which) const override {
        if (which == PdmWidth || which == PdmHeight)
            return static_cast<int>(svgPageSize);
        constexpr int dotsPerInch = 96;
        if (which == PdmDevicePixelRatioScaled)
            return static_cast<int>(devicePixelRatioFScale());
        return which == PdmDevicePixelRatio ? 1 : dotsPerInch;
    }
};

} // namespace

Result<std::vector<PaintedPath>> recordSvg(const QByteArray& xml) {
    QSvgRenderer renderer(xml);
    if (!renderer.isValid())
        return Error{{}, {}, "is not a readable SVG file"};

    RecordingDevice device;
    QPainter painter(&device);
    renderer.render(&painter, QRectF({}, renderer.viewBoxF().size().scaled(svgPageSize, svgPageSize,
                                                                           Qt::KeepAspectRatio)));
    painter.end();
    if (device.engine.isOverLimit)
        return Error{{},
                     {},
                     fmt::format("has more than {} shapes or {} points; simplify it", maxSvgShapes,
                                 maxSvgPathElements)};
    return std::move(device.engine.paths);
}

} // namespace ember::io
