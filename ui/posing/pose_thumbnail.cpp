#include "ui/posing/pose_thumbnail.h"

#include "algo/geometry/rotation.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace ember::ui {

QImage drawPoseThumbnail(const geometry::Mesh& mesh, QSize size) {
    const geometry::Bounds whole = geometry::computeBounds(mesh);
    const bool isLong = whole.max.z - whole.min.z > whole.max.y - whole.min.y;
    const glm::dquat view = geometry::fromEulerDegrees({8, 0, 0}) *
                            geometry::fromEulerDegrees({0, isLong ? 240 : 205, 0});

    std::vector<geometry::Triangle> triangles(mesh.triangleCount());
    geometry::Bounds bounds;
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        triangles[i] = mesh.triangle(i);
        for (glm::dvec3& corner : triangles[i])
            bounds.add(corner = view * corner);
    }
    std::ranges::sort(triangles, {}, [](const geometry::Triangle& corners) {
        return corners[0].z + corners[1].z + corners[2].z;
    });

    // It is drawn large and scaled down, since antialiased triangles leave seams.
    constexpr int supersample = 2;
    QImage image(size * supersample, QImage::Format_RGB32);
    image.fill(theme::sunken);
    QPainter painter(&image);
    painter.setPen(Qt::NoPen);
    const glm::dvec3 extent = glm::max(bounds.max - bounds.min, 1e-9);
    const double scale = 0.9 * std::min(image.width() / extent.x, image.height() / extent.y);
    const auto project = [&](const glm::dvec3& point) {
        return QRectF(image.rect()).center() +
               QPointF(point.x - bounds.centre().x, bounds.centre().y - point.y) * scale;
    };
    const glm::dvec3 light = glm::normalize(glm::dvec3(-0.5, 0.6, 0.7));
    for (const geometry::Triangle& corners : triangles) {
        const double brightness = std::abs(
            glm::dot(geometry::normalizeOr(geometry::areaVectorOf(corners), light), light));
        painter.setBrush(theme::mixColors(theme::field, theme::text, 0.2 + 0.8 * brightness));
        painter.drawPolygon(
            QPolygonF({project(corners[0]), project(corners[1]), project(corners[2])}));
    }
    painter.end();
    return image.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

} // namespace ember::ui
