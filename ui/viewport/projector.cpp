#include "ui/viewport/projector.h"

#include <algorithm>

namespace ember::ui {
namespace {

/// Clips a clip-space segment to the near plane and to twice the viewport's extent. Returns false
/// if nothing remains.
bool clipSegment(glm::dvec4& from, glm::dvec4& to) {
    for (const glm::dvec4 plane :
         {glm::dvec4(0, 0, 1, 1), {1, 0, 0, 2}, {-1, 0, 0, 2}, {0, 1, 0, 2}, {0, -1, 0, 2}}) {
        const double start = glm::dot(from, plane);
        const double end = glm::dot(to, plane);
        if (!(start >= 0 || end >= 0))
            return false;
        if (start < 0 || end < 0)
            (start < 0 ? from : to) = glm::mix(from, to, start / (start - end));
    }
    return true;
}

} // namespace

Projector::Projector(const sim::View& view, QSizeF size)
    : view_(view), size_(size),
      worldToClip_(view.eyeToClip(size.width() / size.height()) * view.worldToEye()) {}

std::optional<QPointF> Projector::project(const glm::dvec3& point) const {
    const glm::dvec4 clip = worldToClip_ * glm::dvec4(point, 1);
    return clip.z >= -clip.w ? std::optional(clipToPixel(clip)) : std::nullopt;
}

QList<QLineF> Projector::project(const geometry::Polyline& line, const glm::dmat4& world) const {
    const glm::dmat4 toClip = worldToClip_ * world;
    QList<QLineF> segments;
    for (std::size_t i = 1; i < line.size(); ++i) {
        glm::dvec4 from = toClip * glm::dvec4(line[i - 1], 1);
        glm::dvec4 to = toClip * glm::dvec4(line[i], 1);
        if (clipSegment(from, to))
            segments.emplace_back(clipToPixel(from), clipToPixel(to));
    }
    return segments;
}

geometry::Ray Projector::rayAt(QPointF pixel) const {
    return view_.rayThrough({2 * pixel.x() / size_.width() - 1, 1 - 2 * pixel.y() / size_.height()},
                            size_.width() / size_.height());
}

std::optional<glm::dvec3> Projector::unprojectToLine(QPointF pixel,
                                                     const geometry::Ray& line) const {
    // Past the line's vanishing point, the closest point on the line is behind the camera.
    const std::optional<double> distance = geometry::closestParameterOnLine(line, rayAt(pixel));
    return distance && project(line.at(*distance)) ? std::optional(line.at(*distance))
                                                   : std::nullopt;
}

std::optional<glm::dvec3> Projector::unprojectToPlane(QPointF pixel, const glm::dvec3& point,
                                                      const glm::dvec3& normal) const {
    const geometry::Ray ray = rayAt(pixel);
    const std::optional<double> distance = geometry::intersectPlane(ray, point, normal);
    return distance ? std::optional(ray.at(*distance)) : std::nullopt;
}

double Projector::metresPerPixel(const glm::dvec3& at) const {
    return 2 * view_.lens.halfHeightAt(view_.depthOf(at)) / size_.height();
}

glm::dvec3 Projector::directionToCamera(const glm::dvec3& point) const {
    return view_.lens.orthographic
               ? -view_.forward()
               : geometry::normalizeOr(view_.position - point, -view_.forward());
}

QPointF Projector::clipToPixel(const glm::dvec4& clip) const {
    return {(1 + clip.x / clip.w) * size_.width() / 2, (1 - clip.y / clip.w) * size_.height() / 2};
}

double distanceBetween(QPointF point, const QList<QLineF>& lines) {
    double nearest = std::numeric_limits<double>::infinity();
    for (const QLineF& line : lines) {
        const QPointF along = line.p2() - line.p1();
        const double fraction = QPointF::dotProduct(point - line.p1(), along) /
                                std::max(1e-9, QPointF::dotProduct(along, along));
        nearest =
            std::min(nearest, distanceBetween(point, line.pointAt(std::clamp(fraction, 0.0, 1.0))));
    }
    return nearest;
}

} // namespace ember::ui
