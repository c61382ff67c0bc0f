#include "ui/viewport/picking.h"

namespace ember {
namespace {

constexpr double particleSlackPixels = 2;
constexpr double guideSlackPixels = 4;

struct Pick {
    double distance = 0;
    std::optional<std::uint64_t> member{};
};

std::optional<Pick> pickOf(const FrameObject& object, QPointF point, const Projector& projector) {
    const std::optional<QPointF> marker = projector.project(object.pose.position());
    if (object.surfaces.empty() && marker && distanceBetween(*marker, point) <= markerRadius)
        return Pick{};

    for (const Polyline& line : object.guide) {
        if (marker && !object.population &&
            distanceBetween(point, projector.project(line, object.pose.matrix)) <= guideSlackPixels)
            return Pick{};
    }

    const Ray ray = projector.rayAt(point);
    std::optional<Pick> nearest;
    const auto consider = [&](const Pick& pick) {
        if (!nearest || pick.distance < nearest->distance)
            nearest = pick;
    };
    // A crowd's skins are one mesh, so its members are picked instead.
    for (const Surface& surface : object.population ? std::vector<Surface>() : object.surfaces) {
        if (const std::optional<double> distance = hitMesh(ray, *surface.mesh, surface.world))
            consider({*distance});
    }

    const double slackAtEye = particleSlackPixels * projector.metresPerPixel(ray.at(0));
    const double slackPerMetre =
        particleSlackPixels * projector.metresPerPixel(ray.at(1)) - slackAtEye;
    for (std::size_t i = 0; object.population && i < object.population->count(); ++i) {
        const Population& many = *object.population;
        const glm::dvec3 centre = many.positions[i] + many.toMiddle * many.sizes[i];
        const double along = glm::dot(centre - ray.origin, ray.direction);
        const double reach = many.sizes[i] / 3 + slackAtEye + slackPerMetre * along;
        if (along > 0 && glm::distance(ray.at(along), centre) < reach)
            consider({along, many.name == "agents" ? std::optional(many.ids[i]) : std::nullopt});
    }
    return nearest;
}

} // namespace

std::vector<Focus> objectsAt(QPointF point, const std::vector<const FrameObject*>& objects,
                             const Projector& projector) {
    std::multimap<double, Focus> hits;
    for (const FrameObject* object : objects) {
        if (const std::optional<Pick> pick = pickOf(*object, point, projector))
            hits.emplace(pick->distance, Focus{object->id, pick->member});
    }

    std::vector<Focus> nearToFar;
    nearToFar.reserve(hits.size());
    for (const auto& [distance, focus] : hits)
        nearToFar.push_back(focus);
    return nearToFar;
}

} // namespace ember
