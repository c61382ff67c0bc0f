#include "ui/viewport/picking.h"

namespace ember::ui {
namespace {

constexpr double particlePickTolerancePixels = 2;
constexpr double agentPickTolerancePixels = 8;
constexpr double guidePickTolerancePixels = 4;

struct PickHit {
    double distance = 0;
    std::optional<std::uint64_t> instance{};
};

bool hitsIconOrGuide(const sim::FrameObject& object, const geometry::Polylines& guide,
                     QPointF point, const Projector& projector) {
    const std::optional<QPointF> iconCentre = projector.project(object.pose.position());
    if (object.surfaces.empty() && iconCentre &&
        distanceBetween(*iconCentre, point) <= objectIconRadius)
        return true;
    return iconCentre && !object.instances &&
           std::ranges::any_of(guide, [&](const geometry::Polyline& line) {
               return distanceBetween(point, projector.project(line, object.pose.matrix)) <=
                      guidePickTolerancePixels;
           });
}

/// The nearest instance under the pointer or, failing that, the closest miss within tolerance.
std::optional<PickHit> pickInstance(const sim::InstanceBatch& instances, const geometry::Ray& ray,
                                    const Projector& projector) {
    const bool areAgents = instances.name == "agents";
    const double pixelSizeAtCamera = projector.metresPerPixel(ray.at(0));
    const double pixelSizePerMetre = projector.metresPerPixel(ray.at(1)) - pixelSizeAtCamera;
    std::optional<PickHit> best;
    std::pair bestRank(areAgents ? agentPickTolerancePixels : particlePickTolerancePixels, 0.0);
    for (std::size_t i = 0; i < instances.count(); ++i) {
        const glm::dvec3 centre =
            instances.positions[i] + instances.centreOffset * instances.sizes[i];
        const double along = glm::dot(centre - ray.origin, ray.direction);
        const double miss =
            std::max(0.0, glm::distance(ray.at(along), centre) - instances.sizes[i] / 3);
        if (const std::pair rank(miss / (pixelSizeAtCamera + pixelSizePerMetre * along), along);
            along > 0 && rank < bestRank) {
            bestRank = rank;
            best = {along, areAgents ? std::optional(instances.ids[i]) : std::nullopt};
        }
    }
    return best;
}

std::optional<PickHit> pickObject(const sim::FrameObject& object, QPointF point,
                                  const Projector& projector) {
    const geometry::Ray ray = projector.rayAt(point);

    // A crowd's skinned meshes are merged into one, so its instances are picked instead.
    if (object.instances)
        return pickInstance(*object.instances, ray, projector);
    std::optional<PickHit> nearest;
    for (const sim::Surface& surface : object.surfaces) {
        const std::optional<double> distance =
            geometry::intersectMesh(ray, *surface.mesh, surface.world);
        if (distance && (!nearest || *distance < nearest->distance))
            nearest = {*distance};
    }
    return nearest;
}

} // namespace

std::vector<sim::DebugFocus> pickObjectsAt(QPointF point,
                                           const std::vector<const sim::FrameObject*>& objects,
                                           const authoring::Annotations& annotations,
                                           const Projector& projector,
                                           const GuideVisibility& showsGuides) {
    std::multimap<double, sim::DebugFocus> hits;
    for (const sim::FrameObject* object : objects) {
        if (showsGuides(*object) &&
            hitsIconOrGuide(*object, annotations.guideOf(object->id), point, projector))
            hits.emplace(0, sim::DebugFocus{object->id});
        else if (const std::optional<PickHit> pick = pickObject(*object, point, projector))
            hits.emplace(pick->distance,
                         sim::DebugFocus{object->documentId(),
                                         object->nestedOrigin ? std::nullopt : pick->instance});
    }

    std::vector<sim::DebugFocus> nearToFar;
    nearToFar.reserve(hits.size());
    for (const auto& [distance, focus] : hits) {
        if (std::ranges::count(nearToFar, focus) == 0)
            nearToFar.push_back(focus);
    }
    return nearToFar;
}

} // namespace ember::ui
