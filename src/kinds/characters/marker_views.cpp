#include "kinds/characters/marker_views.h"

#include "core/memo.h"
#include "sim/capabilities.h"

namespace ember {
namespace {

constexpr std::int64_t mostTriangulatedFrames = 20'000;

/// The trackers, their tracks, and every object that they refer to, such as their cameras.
std::vector<ObjectPtr> inputsOfViews(const Document& document, const ObjectIds& trackers) {
    std::vector<ObjectPtr> inputs = withDescendants(document, trackers);
    std::set<ObjectPtr> known(inputs.begin(), inputs.end());
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        const ObjectPtr object = inputs[i];
        for (const Slot& slot : slotsOfType(*object, ValueType::Reference)) {
            const ObjectId id = object->value(slot).as<std::string>();
            if (!id.empty() && known.insert(document.objects()[document.indexOf(id)]).second)
                inputs.push_back(document.objects()[document.indexOf(id)]);
        }
    }
    return inputs;
}

MarkerSet triangulateAll(const Document& document, const ObjectIds& trackers, double tolerance) {
    const Rate rate = document.settings().frames();
    const std::int64_t frames = std::min(document.settings().frameCount(), mostTriangulatedFrames);
    std::map<std::string, std::map<std::int64_t, glm::vec3>> trails;
    for (std::int64_t frame = 0; frame < frames; ++frame) {
        std::map<std::string, std::vector<SightLine>> lines;
        for (const ObjectId& id : trackers) {
            for (const auto& [name, line] :
                 capabilityOf<CaptureView>(document.at(id))
                     ->sightLines({document, document.at(id), rate.timeOf(frame)}))
                lines[name].push_back(line);
        }
        for (const auto& [name, views] : lines) {
            if (const std::optional<glm::dvec3> point = triangulate(views, tolerance))
                trails[name][frame] = *point;
        }
    }

    MarkerSet set{{}, rate.perSecond()};
    set.points.resize(trails.size() * frames);
    for (const auto& [name, trail] : trails) {
        for (const auto& [frame, point] : trail)
            set.points[frame * trails.size() + set.names.size()] = point;
        set.names.push_back(name);
    }
    return set;
}

} // namespace

MarkersPtr triangulatedMarkers(const Document& document, const ObjectIds& trackers,
                               double tolerance) {
    const SceneSettings& scene = document.settings();
    const MarkersPtr set =
        remembered<MarkerSet, 4>(std::tuple(inputsOfViews(document, trackers), trackers, tolerance,
                                            scene.fps, scene.duration, scene.height),
                                 [&] { return triangulateAll(document, trackers, tolerance); });
    return set->names.empty() ? nullptr : set;
}

} // namespace ember
