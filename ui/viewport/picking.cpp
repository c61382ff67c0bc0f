#include "ui/viewport/picking.h"

namespace ember {
namespace {

constexpr double particleSlackPixels = 2;
constexpr double agentSlackPixels = 8;
constexpr double guideSlackPixels = 4;

struct Pick {
    double distance = 0;
    std::optional<std::uint64_t> member{};
};

bool isOnMarks(const FrameObject& object, const Outline& guide, QPointF point,
               const Projector& projector) {
    const std::optional<QPointF> marker = projector.project(object.pose.position());
    if (object.surfaces.empty() && marker && distanceBetween(*marker, point) <= markerRadius)
        return true;
    return marker && !object.population && std::ranges::any_of(guide, [&](const Polyline& line) {
               return distanceBetween(point, projector.project(line, object.pose.matrix)) <=
                      guideSlackPixels;
           });
}

/// The nearest instance under the pointer or, failing that, the closest miss within tolerance.
std::optional<Pick> pickAmong(const Population& many, const Ray& ray, const Projector& projector) {
    const bool areAgents = many.name == "agents";
    const double pixelAtEye = projector.metresPerPixel(ray.at(0));
    const double pixelPerMetre = projector.metresPerPixel(ray.at(1)) - pixelAtEye;
    std::optional<Pick> best;
    std::pair least(areAgents ? agentSlackPixels : particleSlackPixels, 0.0);
    for (std::size_t i = 0; i < many.count(); ++i) {
        const glm::dvec3 centre = many.positions[i] + many.toMiddle * many.sizes[i];
        const double along = glm::dot(centre - ray.origin, ray.direction);
        const double miss = std::max(0.0, glm::distance(ray.at(along), centre) - many.sizes[i] / 3);
        if (const std::pair rank(miss / (pixelAtEye + pixelPerMetre * along), along);
            along > 0 && rank < least) {
            least = rank;
            best = {along, areAgents ? std::optional(many.ids[i]) : std::nullopt};
        }
    }
    return best;
}

std::optional<Pick> pickOf(const FrameObject& object, QPointF point, const Projector& projector) {
    const Ray ray = projector.rayAt(point);

    // A crowd's skinned meshes are merged into one, so its instances are picked instead.
    if (object.population)
        return pickAmong(*object.population, ray, projector);
    std::optional<Pick> nearest;
    for (const Surface& surface : object.surfaces) {
        const std::optional<double> distance = hitMesh(ray, *surface.mesh, surface.world);
        if (distance && (!nearest || *distance < nearest->distance))
            nearest = {*distance};
    }
    return nearest;
}

} // namespace

std::vector<Focus> objectsAt(QPointF point, const std::vector<const FrameObject*>& objects,
                             const Annotations& annotations, const Projector& projector,
                             const HasMarks& hasMarks) {
    std::multimap<double, Focus> hits;
    for (const FrameObject* object : objects) {
        if (hasMarks(*object) &&
            isOnMarks(*object, annotations.guideOf(object->id), point, projector))
            hits.emplace(0, Focus{object->id});
        else if (const std::optional<Pick> pick = pickOf(*object, point, projector))
            hits.emplace(pick->distance, Focus{object->id, pick->member});
    }

    std::vector<Focus> nearToFar;
    nearToFar.reserve(hits.size());
    for (const auto& [distance, focus] : hits)
        nearToFar.push_back(focus);
    return nearToFar;
}

} // namespace ember
