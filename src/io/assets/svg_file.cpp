#include "io/assets/svg_file.h"

#include "io/assets/polygon_fill.h"
#include "io/assets/svg_recorder.h"
#include "io/assets/svg_sanitizer.h"

#include <QPainterPathStroker>
#include <fmt/format.h>

namespace ember::io {
namespace {

constexpr std::size_t maxSvgOutlinePoints = 200'000;
constexpr std::size_t maxSvgOverlapPoints = 3'000'000;
constexpr const char* noSvgShapesMessage = "has no visible shapes; convert any text in it to paths";

struct ColoredArea {
    FilledArea area;
    glm::vec4 color;
    QRectF bounds = area.bounds();
};

Result<std::vector<PaintedPath>> readPaintedPaths(const std::string& bytes,
                                                  std::vector<std::string>* omissions) {
    const Result<SanitizedSvg> svg = sanitizeSvg(bytes);
    if (!svg)
        return svg.error();
    if (omissions && !svg->omissions.empty())
        omissions->push_back(
            fmt::format("these parts of it are left out: {}", fmt::join(svg->omissions, ", ")));
    return recordSvg(svg->xml);
}

/// Linear light with straight alpha. A gradient gives the mean of its stops.
glm::vec4 meanColorOf(const QBrush& brush) {
    if (brush.style() == Qt::NoBrush)
        return glm::vec4(0);
    const QGradientStops stops =
        brush.gradient() ? brush.gradient()->stops() : QGradientStops{{0, brush.color()}};
    glm::vec4 sum(0);
    for (const auto& [position, color] : stops)
        sum += image::toPremultipliedLinear(
            {color.redF(), color.greenF(), color.blueF(), color.alphaF()});
    return sum.a > 0 ? glm::vec4(glm::vec3(sum) / sum.a, sum.a / static_cast<float>(stops.size()))
                     : sum;
}

/// The stroke is made at the page's scale, so that its curves are followed as closely as a fill's.
QPainterPath strokeOutlineOf(const PaintedPath& painted) {
    const double scale = std::sqrt(std::abs(painted.transform.determinant()));
    if (!(scale > 0) || painted.pen.widthF() == 0)
        return {};
    QPainterPathStroker stroker(painted.pen);
    stroker.setWidth(std::min(painted.pen.widthF() * scale, svgPageSize));
    return (QTransform::fromScale(1 / scale, 1 / scale) * painted.transform)
        .map(stroker.createStroke(QTransform::fromScale(scale, scale).map(painted.path)));
}

Result<std::vector<ColoredArea>> fillPaintedPaths(const std::vector<PaintedPath>& paths) {
    constexpr double minOpacity = 0.02;
    constexpr double maxReach = 100 * svgPageSize;
    std::vector<ColoredArea> areas;
    std::size_t pointCount = 0;
    for (const PaintedPath& painted : paths) {
        const QPainterPath fill = painted.transform.map(painted.path);
        const QRectF box = fill.controlPointRect();
        if (!(std::abs(box.left()) + std::abs(box.top()) + box.width() + box.height() < maxReach))
            return Error{{}, {}, "has a shape that reaches far outside its page"};

        for (const bool isStroke : {false, true}) {
            const glm::vec4 color =
                meanColorOf(!isStroke                          ? painted.brush
                            : painted.pen.style() == Qt::NoPen ? QBrush()
                                                               : painted.pen.brush());
            if (color.a * painted.opacity < minOpacity)
                continue;
            areas.push_back({FilledArea(isStroke ? strokeOutlineOf(painted) : fill),
                             glm::vec4(glm::vec3(color), 1)});
            pointCount += areas.back().area.pointCount();
        }
        if (pointCount > maxSvgOutlinePoints)
            return Error{{},
                         {},
                         fmt::format("has more than {} points along its outlines; simplify it",
                                     maxSvgOutlinePoints)};
    }
    return areas;
}

/// From the page, whose Y is down, to a drawing that is one unit wide about the origin.
QTransform toUnitWidth(const QRectF& bounds) {
    return QTransform::fromScale(1 / bounds.width(), -1 / bounds.width())
        .translate(-bounds.center().x(), -bounds.center().y());
}

void addSplines(const QPainterPath& path, std::vector<curves::SplineShape>& splines) {
    const auto pointAt = [&](int index) {
        return glm::dvec3(path.elementAt(index).x, path.elementAt(index).y, 0);
    };
    const std::size_t first = splines.size();
    for (int i = 0; i < path.elementCount(); ++i) {
        if (path.elementAt(i).isMoveTo()) {
            splines.push_back({curves::SplineType::Bezier, false, {{pointAt(i)}}});
            continue;
        }
        std::vector<curves::SplinePoint>& points = splines.back().points;
        const glm::dvec3 from = points.back().position;
        const bool isCurve = path.elementAt(i).isCurveTo();
        const glm::dvec3 to = pointAt(isCurve ? i + 2 : i);
        points.back().out = isCurve ? pointAt(i) - from : (to - from) / 3.0;
        points.push_back({to, isCurve ? pointAt(i + 1) - to : (from - to) / 3.0});
        i += isCurve ? 2 : 0;
    }

    for (curves::SplineShape& spline : std::span(splines).subspan(first)) {
        spline.closed =
            spline.points.size() > 2 &&
            glm::distance(spline.points.front().position, spline.points.back().position) < 1e-6;
        if (!spline.closed)
            continue;
        spline.points.front().in = spline.points.back().in;
        spline.points.pop_back();
    }
    std::erase_if(splines,
                  [](const curves::SplineShape& spline) { return spline.points.size() < 2; });
}

} // namespace

Result<model::Asset> decodeSvg(const std::string& bytes, std::vector<std::string>* omissions) {
    const Result<std::vector<PaintedPath>> painted = readPaintedPaths(bytes, omissions);
    if (!painted)
        return painted.error();
    const Result<std::vector<ColoredArea>> areas = fillPaintedPaths(*painted);
    if (!areas)
        return areas.error();

    QRectF bounds;
    for (const ColoredArea& each : *areas)
        bounds |= each.bounds;
    auto art = std::make_shared<geometry::VectorArt>();
    std::size_t work = 0;
    for (auto each = areas->begin(); each != areas->end(); ++each) {
        std::vector<const FilledArea*> above;
        for (auto later = each + 1; later != areas->end(); ++later) {
            if (!later->bounds.intersects(each->bounds))
                continue;
            above.push_back(&later->area);
            work += later->area.pointCount();
        }
        if (work > maxSvgOverlapPoints)
            return Error{{}, {}, "has too many overlapping shapes; merge or simplify them"};

        FilledArea visible = each->area;
        visible.subtract(above);
        if (geometry::FlatShape shape = visible.triangulate(toUnitWidth(bounds));
            !shape.indices.empty())
            art->regions.push_back({std::move(shape), each->color});
    }
    if (art->regions.empty())
        return Error{{}, {}, noSvgShapesMessage};
    return model::Asset{.vectorArt = std::move(art)};
}

Result<std::vector<curves::SplineShape>> decodeSvgPaths(const std::string& bytes,
                                                        std::vector<std::string>* omissions) {
    const Result<std::vector<PaintedPath>> painted = readPaintedPaths(bytes, omissions);
    if (!painted)
        return painted.error();
    const Result<std::vector<ColoredArea>> areas = fillPaintedPaths(*painted);
    if (!areas)
        return areas.error();
    QRectF bounds;
    for (const ColoredArea& each : *areas)
        bounds |= each.bounds;

    // A shape with a fill and a stroke is painted twice.
    std::vector<curves::SplineShape> splines;
    QPainterPath previous;
    for (const PaintedPath& each : bounds.isEmpty() ? std::vector<PaintedPath>() : *painted) {
        const QPainterPath path = (each.transform * toUnitWidth(bounds)).map(each.path);
        if (std::exchange(previous, path) != path)
            addSplines(path, splines);
    }
    if (splines.empty())
        return Error{{}, {}, noSvgShapesMessage};
    return splines;
}

} // namespace ember::io
