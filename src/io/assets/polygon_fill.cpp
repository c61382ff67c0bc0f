#include "io/assets/polygon_fill.h"

#include <GL/glu.h>
#include <QTransform>

#include <clipper.hpp>
#include <deque>
#include <map>

namespace ember::io {
namespace {

constexpr double fixedPointScale = 64;

using FixedContours = std::vector<std::vector<glm::i64vec2>>;

FixedContours clipContours(ClipperLib::ClipType operation, const FixedContours& subject,
                           const FixedContours& clip,
                           ClipperLib::PolyFillType fill = ClipperLib::pftNonZero) {
    ClipperLib::Clipper clipper;
    for (const FixedContours* contours : {&subject, &clip}) {
        for (const auto& contour : *contours) {
            ClipperLib::Path path;
            for (const glm::i64vec2& point : contour)
                path.emplace_back(point.x, point.y);
            clipper.AddPath(path, contours == &subject ? ClipperLib::ptSubject : ClipperLib::ptClip,
                            true);
        }
    }
    ClipperLib::Paths paths;
    clipper.Execute(operation, paths, fill, ClipperLib::pftNonZero);

    // This removes the slivers that rounding leaves where two edges were the same.
    ClipperLib::CleanPolygons(paths, 3);
    FixedContours result;
    for (const ClipperLib::Path& path : paths) {
        if (path.empty())
            continue;
        std::vector<glm::i64vec2>& contour = result.emplace_back();
        for (const ClipperLib::IntPoint& point : path)
            contour.emplace_back(point.X, point.Y);
    }
    return result;
}

/// Collects what GLU's tessellator makes. It needs no OpenGL context.
struct Tessellation {
    std::deque<glm::dvec3> vertices; ///< GLU keeps pointers to these.
    std::vector<glm::dvec2> corners;

    static void onVertex(void* vertex, void* self) {
        static_cast<Tessellation*>(self)->corners.emplace_back(*static_cast<glm::dvec3*>(vertex));
    }

    static void onCrossing(const GLdouble* position, void** /*neighbours*/, GLfloat* /*weights*/,
                           void** vertex, void* self) {
        *vertex =
            &static_cast<Tessellation*>(self)->vertices.emplace_back(position[0], position[1], 0);
    }

    /// Corners at one fixed-point position become one point.
    geometry::FlatShape toShape(const QTransform& transform) const {
        geometry::FlatShape shape;
        std::map<std::pair<double, double>, std::uint32_t> indices;
        const auto indexOf = [&](const glm::dvec2& corner) {
            const auto [entry, isNew] = indices.try_emplace(
                {std::round(corner.x), std::round(corner.y)}, shape.points.size());
            if (const QPointF point = transform.map(
                    QPointF(entry->first.first, entry->first.second) / fixedPointScale);
                isNew)
                shape.points.emplace_back(point.x(), point.y());
            return entry->second;
        };
        for (std::size_t i = 0; i + 2 < corners.size(); i += 3) {
            std::array triangle{indexOf(corners[i]), indexOf(corners[i + 1]),
                                indexOf(corners[i + 2])};
            if (transform.determinant() < 0)
                std::swap(triangle[1], triangle[2]);
            if (triangle[0] != triangle[1] && triangle[1] != triangle[2] &&
                triangle[2] != triangle[0])
                shape.indices.insert(shape.indices.end(), triangle.begin(), triangle.end());
        }
        return shape;
    }
};

} // namespace

FilledArea::FilledArea(const QPainterPath& path) {
    for (const QPolygonF& polygon : path.toSubpathPolygons()) {
        std::vector<glm::i64vec2>& contour = contours_.emplace_back();
        for (const QPointF& point : polygon)
            contour.emplace_back(glm::round(
                glm::clamp(glm::dvec2(point.x(), point.y()), -maxCoordinate, maxCoordinate) *
                fixedPointScale));
    }
    contours_ = clipContours(ClipperLib::ctUnion, contours_, {},
                             path.fillRule() == Qt::OddEvenFill ? ClipperLib::pftEvenOdd
                                                                : ClipperLib::pftNonZero);
}

std::size_t FilledArea::pointCount() const {
    std::size_t count = 0;
    for (const auto& contour : contours_)
        count += contour.size();
    return count;
}

QRectF FilledArea::bounds() const {
    QPolygonF points;
    for (const auto& contour : contours_) {
        for (const glm::dvec2 point : contour)
            points << QPointF(point.x, point.y) / fixedPointScale;
    }
    return points.boundingRect();
}

void FilledArea::subtract(const std::vector<const FilledArea*>& others) {
    Contours removed;
    for (const FilledArea* other : others)
        removed.insert(removed.end(), other->contours_.begin(), other->contours_.end());
    contours_ = clipContours(ClipperLib::ctDifference, contours_, removed);
}

geometry::FlatShape FilledArea::triangulate(const QTransform& transform) const {
    const std::unique_ptr<GLUtesselator, decltype(&gluDeleteTess)> tessellator(gluNewTess(),
                                                                               gluDeleteTess);
    const auto setCallback = [&](GLenum which, auto* callback) {
        gluTessCallback(tessellator.get(), which, reinterpret_cast<void (*)()>(callback));
    };
    setCallback(GLU_TESS_VERTEX_DATA, Tessellation::onVertex);
    setCallback(GLU_TESS_COMBINE_DATA, Tessellation::onCrossing);

    // With this callback, the output is separate triangles and not fans or strips.
    setCallback(
        GLU_TESS_EDGE_FLAG, +[](GLboolean) {});
    gluTessProperty(tessellator.get(), GLU_TESS_WINDING_RULE, GLU_TESS_WINDING_NONZERO);
    gluTessNormal(tessellator.get(), 0, 0, 1);

    Tessellation result;
    gluTessBeginPolygon(tessellator.get(), &result);
    for (const auto& contour : contours_) {
        gluTessBeginContour(tessellator.get());
        for (const glm::dvec2 point : contour) {
            glm::dvec3& vertex = result.vertices.emplace_back(point, 0);
            gluTessVertex(tessellator.get(), &vertex.x, &vertex);
        }
        gluTessEndContour(tessellator.get());
    }
    gluTessEndPolygon(tessellator.get());
    return result.toShape(transform);
}

} // namespace ember::io
