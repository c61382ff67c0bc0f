#include "ui/viewport/picking.h"

namespace ember {
namespace {

constexpr double particleSlackPixels = 2;
constexpr double guideSlackPixels = 4;

std::optional<double> distanceTo(const FrameObject& object, QPointF point,
                                 const Projector& projector) {
    const std::optional<QPointF> marker = projector.project(object.pose.position());
    if (object.surfaces.empty() && marker && distanceBetween(*marker, point) <= markerRadius)
        return 0;

    for (const Polyline& line : object.guide) {
        if (marker && !object.population &&
            distanceBetween(point, projector.project(line, object.pose.matrix)) <= guideSlackPixels)
            return 0;
    }

    const Ray ray = projector.rayAt(point);
    std::optional<double> nearest;
    const auto consider = [&](double distance) {
        nearest = std::min(distance, nearest.value_or(distance));
    };
    for (const Surface& surface : object.surfaces) {
        if (const std::optional<double> distance = hitMesh(ray, *surface.mesh, surface.world))
            consider(*distance);
    }

    const double slackAtEye = particleSlackPixels * projector.metresPerPixel(ray.at(0));
    const double slackPerMetre =
        particleSlackPixels * projector.metresPerPixel(ray.at(1)) - slackAtEye;
    for (std::size_t i = 0; object.population && i < object.population->count(); ++i) {
        const glm::dvec3 centre = object.population->positions[i];
        const double along = glm::dot(centre - ray.origin, ray.direction);
        const double reach = object.population->sizes[i] / 3 + slackAtEye + slackPerMetre * along;
        if (along > 0 && glm::distance(ray.at(along), centre) < reach)
            consider(along);
    }
    return nearest;
}

} // namespace

ObjectIds objectsAt(QPointF point, const std::vector<const FrameObject*>& objects,
                    const Projector& projector) {
    std::multimap<double, ObjectId> hits;
    for (const FrameObject* object : objects) {
        if (const std::optional<double> distance = distanceTo(*object, point, projector))
            hits.emplace(*distance, object->id);
    }

    ObjectIds ids;
    for (const auto& [distance, id] : hits)
        ids.push_back(id);
    return ids;
}

} // namespace ember
