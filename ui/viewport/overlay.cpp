#include "ui/viewport/overlay.h"

#include "algo/geometry/silhouette.h"
#include "ui/theme/theme.h"
#include "ui/viewport/picking.h"

#include <QPainter>
#include <QPainterPath>

namespace ember::ui::overlay {
namespace {

/// Finding the silhouette of larger meshes would slow the viewport.
constexpr std::size_t maxSilhouetteTriangles = 12'000;

/// The longest silhouette, in perimeters of its bounding box. A longer one, such as a tree's, would
/// hide the object.
constexpr double maxSilhouettePerimeterRatio = 4;

/// Returns nothing if the silhouette is too costly to compute or too dense to read.
std::optional<QList<QLineF>> projectSilhouette(const sim::FrameObject& object,
                                               const Projector& projector) {
    const sim::View& view = projector.view();
    const glm::dvec4 viewpoint =
        view.lens.orthographic ? glm::dvec4(-view.forward(), 0) : glm::dvec4(view.position, 1);
    QList<QLineF> lines;
    for (const sim::Surface& surface : object.surfaces) {
        if (surface.mesh->triangleCount() > maxSilhouetteTriangles || surface.mesh->indices.empty())
            return std::nullopt;
        for (const geometry::Polyline& edge :
             geometry::silhouetteEdges(*surface.mesh, surface.world, viewpoint))
            lines += projector.project(edge);
    }

    double length = 0;
    QPolygonF ends;
    for (const QLineF& line : lines) {
        length += line.length();
        ends << line.p1() << line.p2();
    }
    const QRectF box = ends.boundingRect();
    return length > maxSilhouettePerimeterRatio * 2 * (box.width() + box.height())
               ? std::nullopt
               : std::optional(lines);
}

/// Three short strokes at each corner of a box.
QList<QLineF> cornerBrackets(const geometry::Bounds& bounds, const Projector& projector) {
    QList<QLineF> lines;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::bvec3 isHigh(corner & 1, corner & 2, corner & 4);
        const glm::dvec3 from = glm::mix(bounds.min, bounds.max, isHigh);
        const glm::dvec3 across = glm::mix(bounds.max, bounds.min, isHigh) - from;
        for (int axis = 0; axis < 3; ++axis)
            lines += projector.project({from, from + across * glm::dmat3(0.15)[axis]});
    }
    return lines;
}

/// Mid grey shows over both a dark scene and a bright sky.
constexpr QColor compositionGuideColor{150, 150, 150, 200};

} // namespace

QList<QRectF> effectAreasOf(const std::vector<const sim::FrameObject*>& objects,
                            const Projector& projector) {
    constexpr std::size_t samplesPerObject = 32;
    const glm::dvec3 up = projector.view().orientation * glm::dvec3(0, 1, 0);
    QList<QRectF> areas;
    for (const sim::FrameObject* object : objects) {
        QRectF area;
        const auto add = [&](const glm::dvec3& position, double size) {
            const std::optional<QPointF> centre = projector.project(position);
            const std::optional<QPointF> top = projector.project(position + up * (size / 2));
            const double radius =
                centre && top ? QLineF(*centre, *top).length() + objectIconRadius : 0;
            area |= QRectF(centre.value_or(QPointF()) - QPointF(radius, radius),
                           QSizeF(2 * radius, 2 * radius));
        };
        const std::size_t count = object->instances ? object->instances->count() : 0;
        for (std::size_t i = 0; i < count; i += count / samplesPerObject + 1)
            add(object->instances->positions[i],
                object->instances->sizes[i] * object->instances->reachOf(i));
        const std::size_t points = object->ribbons ? object->ribbons->points.size() : 0;
        for (std::size_t i = 0; i < points; i += points / samplesPerObject + 1)
            add(object->ribbons->points[i].position, object->ribbons->points[i].width);
        if (!area.isEmpty())
            areas.append(area);
    }
    return areas;
}

void paintObjectGuides(QPainter& painter, const Projector& projector,
                       const sim::FrameObject& object, const Session& session,
                       const QList<QRectF>& effectAreas) {
    const bool selected = session.isSelected(object.id);
    painter.setPen(QPen(selected ? theme::accent : theme::withOpacity(theme::dimText, 0.55),
                        selected ? 1.4 : 1));
    for (const geometry::Polyline& line : session.annotations().guideOf(object.id))
        painter.drawLines(projector.project(line, object.pose.matrix));

    if (selected && !object.instances && !object.surfaces.empty()) {
        const std::optional<QList<QLineF>> outline = projectSilhouette(object, projector);
        painter.drawLines(outline ? *outline : cornerBrackets(object.bounds(), projector));
    }

    const model::Object* source = session.document().findReferenced(object.id);
    const std::optional<QPointF> centre = projector.project(object.pose.position());
    if (!object.surfaces.empty() || object.is2d || !source || !centre ||
        !painter.window().toRectF().contains(*centre))
        return;
    if (std::ranges::any_of(effectAreas,
                            [&](const QRectF& area) { return area.contains(*centre); })) {
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(*centre, 1.5, 1.5);
        return;
    }
    painter.setBrush(theme::withOpacity(theme::window, 0.75));
    painter.drawEllipse(*centre, objectIconRadius + 1, objectIconRadius + 1);
    theme::icon(QString::fromStdString(model::iconOf(*source)))
        .paint(&painter, QRect(centre->toPoint() - QPoint(7, 7), QSize(14, 14)));
}

void paintCameraFrame(QPainter& painter, const QRectF& viewportRect, const QRectF& frameRect) {
    QPainterPath outside;
    outside.addRect(viewportRect);
    outside.addRect(frameRect);
    painter.fillPath(outside, theme::withOpacity(theme::window, 0.85));
    painter.setPen(theme::hover);
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(frameRect.adjusted(-0.5, -0.5, 0.5, 0.5));
}

void paintSafeFrames(QPainter& painter, const QRectF& frameRect) {
    painter.setPen(QPen(compositionGuideColor, 1, Qt::DashLine));
    painter.setBrush(Qt::NoBrush);
    for (const double fraction : {0.93, 0.9}) {
        QRectF safe({}, frameRect.size() * fraction);
        safe.moveCenter(frameRect.center());
        painter.drawRect(safe);
    }
}

void paintThirds(QPainter& painter, const QRectF& frameRect) {
    for (const double fraction : {1.0 / 3, 2.0 / 3}) {
        painter.fillRect(QRectF(std::round(frameRect.left() + frameRect.width() * fraction),
                                frameRect.top(), 1, frameRect.height()),
                         compositionGuideColor);
        painter.fillRect(QRectF(frameRect.left(),
                                std::round(frameRect.top() + frameRect.height() * fraction),
                                frameRect.width(), 1),
                         compositionGuideColor);
    }
}

void paintAxisIndicator(QPainter& painter, const sim::View& view, QPointF centre) {
    constexpr double axisLength = 22;
    constexpr double tipRadius = 7;
    std::multimap<double, int> farToNear;
    const glm::dmat3 axes = glm::mat3_cast(glm::conjugate(view.orientation));
    for (int axis = 0; axis < 3; ++axis)
        farToNear.emplace(axes[axis].z, axis);

    painter.save();
    QFont font = painter.font();
    font.setPixelSize(9);
    font.setBold(true);
    painter.setFont(font);
    for (const auto& [depth, axis] : farToNear) {
        const QPointF tip = centre + QPointF(axes[axis].x, -axes[axis].y) * axisLength;
        painter.setPen(QPen(theme::axisColor(axis), 1.5));
        painter.setBrush(theme::axisColor(axis));
        painter.drawLine(centre, tip);
        painter.drawEllipse(tip, tipRadius - 1, tipRadius - 1);
        painter.setPen(theme::window);
        painter.drawText(
            QRectF(tip - QPointF(tipRadius, tipRadius), QSizeF(2 * tipRadius, 2 * tipRadius)),
            Qt::AlignCenter, QString(QChar('X' + axis)));
    }
    painter.restore();
}

void paintStatusLines(QPainter& painter, QPointF corner, double width,
                      const std::vector<std::pair<QString, QColor>>& statusLines) {
    for (const auto& [text, color] : statusLines) {
        const QRectF box =
            painter.boundingRect(QRectF(corner, QSizeF(width, 0)), Qt::TextWordWrap, text);
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme::withOpacity(theme::window, 0.7));
        painter.drawRoundedRect(box.adjusted(-6, -2, 6, 2), 4, 4);
        painter.setPen(color);
        painter.drawText(box, Qt::TextWordWrap, text);
        corner.ry() += box.height() + 6;
    }
}

} // namespace ember::ui::overlay
