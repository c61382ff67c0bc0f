#include "algo/rigs/figure.h"
#include "algo/rigs/marker_fit.h"
#include "kinds/characters/authoring/character_edits.h"
#include "kinds/characters/authoring/characters_authoring.h"
#include "kinds/characters/characters.h"
#include "kinds/characters/markers.h"
#include "model/object_edits.h"

#include <fmt/format.h>

namespace ember {
namespace {

constexpr double fittedPerSecond = 60;
constexpr std::int64_t mostFittedFrames = 20'000;

/// Adds a figure as the cloud's child, keyed to follow it.
Result<> fitFigure(Document& document, const ObjectId& id, const Task& /*task*/) {
    const MarkerCloud cloud = document.at(id).stored<MarkerCloud>();
    const MarkersPtr set = markersOf(document, cloud);
    if (!set)
        return Error{{},
                     {},
                     "there are no markers to fit; choose a marker file, or add views that see the "
                     "same markers"};
    const Rate rate(std::min(set->rate, fittedPerSecond));
    const std::int64_t frames = rate.indexAt(toTicks(set->duration()) + 1) + 1;
    if (frames > mostFittedFrames)
        return Error{
            {}, {}, fmt::format("a figure can be fitted to at most {} frames", mostFittedFrames)};

    const glm::dquat upright =
        isFilmed(cloud) ? noRotation : turnBetween(set->likelyUp(), {0, 1, 0});
    std::vector<MarkerTrail> trails;
    for (std::size_t i = 0; i < set->names.size(); ++i) {
        MarkerTrail& trail =
            trails.emplace_back(MarkerTrail{set->names[i], boneForMarker(set->names[i]), {}});
        for (const MarkerCloud::Riding& riding : cloud.bones)
            trail.joint = riding.marker == trail.name ? riding.joint : trail.joint;
        for (std::int64_t frame = 0; frame < frames; ++frame) {
            const auto place = set->positionAt(i, toSeconds(rate.timeOf(frame)),
                                               {cloud.longestGap, cloud.smoothing});
            trail.positions.push_back(place ? std::optional(upright * *place * set->metresPerUnit)
                                            : std::nullopt);
        }
    }
    const Result<MarkerFit> fit = fitToMarkers(trails);
    if (!fit)
        return fit.error();

    std::map<Ticks, Posture> postures;
    for (std::int64_t frame = 0; frame < frames; ++frame)
        postures[toTicks(cloud.start) + rate.timeOf(frame)] = fit->postures[frame];
    Character figure;
    figure.color = std::any_cast<const Character&>(characterKind().starters.front().settings).color;
    figure.modelScale = fit->scale;
    document.modify(addObject(document, characterKind(), {"Fitted", {}, figure}),
                    [&](Object& object) {
                        object.identity.name =
                            fmt::format("Fitted figure (within {:.0f} mm)", 1000 * fit->error);
                        object.identity.parent = id;
                        object.transform.orientation = glm::conjugate(upright);
                        object.transform.scale = glm::dvec3(1 / set->metresPerUnit);
                        keyPostures(object, *builtInRig("figure"), postures);
                    });
    return {};
}

class MarkersAuthoring : public Authoring {
public:
    std::vector<Operation> operations() const override {
        return {{"Fit a figure", "Add the built-in figure, sized and keyed to follow the markers.",
                 fitFigure}};
    }

    std::vector<std::string> vocabulary(const Document& /*document*/, const Object& /*object*/,
                                        Named sort) const override {
        return sort == Named::Joint ? figureSkeleton().names() : std::vector<std::string>();
    }
};

} // namespace

void registerMarkersAuthoring(AuthoringRegistry& registry) {
    registry.add<MarkersAuthoring>(markersKind());
}

} // namespace ember
