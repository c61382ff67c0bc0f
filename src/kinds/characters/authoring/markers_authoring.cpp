#include "algo/rigs/figure.h"
#include "algo/rigs/marker_fit.h"
#include "kinds/characters/authoring/character_edits.h"
#include "kinds/characters/authoring/characters_authoring.h"
#include "kinds/characters/characters.h"
#include "kinds/characters/markers.h"
#include "model/object_edits.h"

#include <fmt/format.h>

namespace ember::characters {
namespace {

constexpr double maxFitFrameRate = 60;
constexpr std::int64_t maxFittedFrames = 20'000;

/// Adds a figure as the cloud's child, keyed to follow it.
Result<> fitFigure(model::Document& document, const model::ObjectId& id,
                   const authoring::OperationContext& /*context*/) {
    const MarkerCloud cloud = document.at(id).stored<MarkerCloud>();
    const rigs::MarkerSetPtr set = markersOf(document, cloud);
    if (!set)
        return Error{{},
                     {},
                     "there are no markers to fit; choose a marker file, or add views that see the "
                     "same markers"};
    const Rate rate(std::min(set->frameRate, maxFitFrameRate));
    const std::int64_t frames = rate.indexAt(toTicks(set->duration()) + 1) + 1;
    if (frames > maxFittedFrames)
        return Error{
            {}, {}, fmt::format("a figure can be fitted to at most {} frames", maxFittedFrames)};

    const glm::dquat upright = isTriangulated(cloud)
                                   ? geometry::identityRotation
                                   : geometry::fromToRotation(set->guessUpAxis(), {0, 1, 0});
    std::vector<rigs::MarkerTrajectory> trajectories;
    for (std::size_t i = 0; i < set->names.size(); ++i) {
        rigs::MarkerTrajectory& trajectory = trajectories.emplace_back(
            rigs::MarkerTrajectory{set->names[i], rigs::boneForMarker(set->names[i]), {}});
        for (const MarkerCloud::MarkerBinding& binding : cloud.bindings)
            trajectory.joint = binding.marker == trajectory.name ? binding.joint : trajectory.joint;
        for (std::int64_t frame = 0; frame < frames; ++frame) {
            const auto position =
                set->positionAt(i, toSeconds(rate.timeOf(frame)), {cloud.maxGap, cloud.smoothing});
            trajectory.positions.push_back(
                position ? std::optional(upright * *position * set->metresPerUnit) : std::nullopt);
        }
    }
    const Result<rigs::MarkerFit> fit = rigs::fitToMarkers(trajectories);
    if (!fit)
        return fit.error();

    std::map<Ticks, rigs::SkeletonPose> poses;
    for (std::int64_t frame = 0; frame < frames; ++frame)
        poses[toTicks(cloud.start) + rate.timeOf(frame)] = fit->poses[frame];
    Character figure;
    figure.color =
        std::any_cast<const Character&>(characterKind().templates.front().settings).color;
    figure.modelScale = fit->scale;
    document.modify(model::addObject(document, characterKind(), {"Fitted", {}, figure}),
                    [&](model::Object& object) {
                        object.identity.name =
                            fmt::format("Fitted figure (within {:.0f} mm)", 1000 * fit->rmsError);
                        object.identity.parent = id;
                        object.transform.orientation = glm::conjugate(upright);
                        object.transform.scale = glm::dvec3(1 / set->metresPerUnit);
                        keyPoses(object, *rigs::builtInRig("figure"), poses);
                    });
    return {};
}

class MarkersAuthoring : public authoring::Authoring {
public:
    std::vector<authoring::Operation> operations() const override {
        return {{"Fit a figure", "Add the built-in figure, sized and keyed to follow the markers.",
                 fitFigure}};
    }

    std::vector<std::string> declaredNames(const model::Document& /*document*/,
                                           const model::Object& /*object*/,
                                           model::NameCategory category) const override {
        return category == model::NameCategory::Joint ? rigs::figureSkeleton().names()
                                                      : std::vector<std::string>();
    }
};

} // namespace

void registerMarkersAuthoring(authoring::AuthoringRegistry& registry) {
    registry.add<MarkersAuthoring>(markersKind());
}

} // namespace ember::characters
