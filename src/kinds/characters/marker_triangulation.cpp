#include "kinds/characters/marker_triangulation.h"

#include "core/memoize.h"
#include "sim/capabilities.h"

namespace ember::characters {
namespace {

constexpr std::int64_t maxTriangulatedFrames = 20'000;

/// The trackers, their tracks, and every object that they refer to, such as their cameras.
std::vector<model::ObjectPtr> triangulationInputs(const model::Document& document,
                                                  const model::ObjectIds& trackers) {
    std::vector<model::ObjectPtr> inputs = model::withDescendants(document, trackers);
    std::set<model::ObjectPtr> known(inputs.begin(), inputs.end());
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        const model::ObjectPtr object = inputs[i];
        for (const model::PropertyPath& propertyPath :
             model::propertyPathsOfType(*object, model::ValueType::Reference)) {
            const model::ObjectId id = object->value(propertyPath).as<std::string>();
            if (!id.empty() && known.insert(document.objects()[document.indexOf(id)]).second)
                inputs.push_back(document.objects()[document.indexOf(id)]);
        }
    }
    return inputs;
}

rigs::MarkerSet triangulateMarkerFrames(const model::Document& document,
                                        const model::ObjectIds& trackers, double tolerance) {
    const Rate rate = document.settings().frameRate();
    const std::int64_t frames = std::min(document.settings().frameCount(), maxTriangulatedFrames);
    std::map<std::string, std::map<std::int64_t, glm::vec3>> trajectories;
    for (std::int64_t frame = 0; frame < frames; ++frame) {
        std::map<std::string, std::vector<geometry::CameraRay>> rays;
        for (const model::ObjectId& id : trackers) {
            for (const auto& [name, ray] :
                 sim::capabilityOf<sim::MarkerRayProvider>(document.at(id))
                     ->cameraRays({document, document.at(id), rate.timeOf(frame)}))
                rays[name].push_back(ray);
        }
        for (const auto& [name, views] : rays) {
            if (const std::optional<glm::dvec3> point = geometry::triangulate(views, tolerance))
                trajectories[name][frame] = *point;
        }
    }

    rigs::MarkerSet set{{}, rate.perSecond()};
    set.points.resize(trajectories.size() * frames);
    for (const auto& [name, trajectory] : trajectories) {
        for (const auto& [frame, point] : trajectory)
            set.points[frame * trajectories.size() + set.names.size()] = point;
        set.names.push_back(name);
    }
    return set;
}

} // namespace

rigs::MarkerSetPtr triangulatedMarkers(const model::Document& document,
                                       const model::ObjectIds& trackers, double tolerance) {
    const model::SceneSettings& scene = document.settings();
    const rigs::MarkerSetPtr set = memoize<rigs::MarkerSet, 4>(
        std::tuple(triangulationInputs(document, trackers), trackers, tolerance, scene.fps,
                   scene.duration, scene.height),
        [&] { return triangulateMarkerFrames(document, trackers, tolerance); });
    return set->names.empty() ? nullptr : set;
}

} // namespace ember::characters
