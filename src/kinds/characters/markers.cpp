#include "kinds/characters/characters.h"

#include "algo/procedural/sprites.h"
#include "kinds/characters/marker_triangulation.h"
#include "kinds/characters/markers.h"
#include "model/property_table.h"
#include "sim/behaviour.h"

#include <fmt/format.h>

namespace ember::characters {
namespace {

sim::InstanceBatch buildMarkerInstances(const rigs::MarkerSet& set, const MarkerCloud& cloud,
                                        const glm::dmat4& world, double seconds) {
    sim::InstanceBatch instances;
    instances.name = "markers";
    instances.labelKey = "name";
    instances.renderMode = sim::RenderMode::Point;
    instances.pointPixels = static_cast<float>(cloud.pointSize);
    instances.material.texture = *procedural::builtInSprite("disc");
    for (std::size_t i = 0; i < set.names.size(); ++i) {
        const auto at = [&](double when) {
            return set.positionAt(i, when - cloud.start, {cloud.maxGap, cloud.smoothing});
        };
        const std::optional<glm::dvec3> position = at(seconds);
        if (!position)
            continue;
        instances.ids.push_back(i);
        instances.positions.emplace_back(geometry::transformPoint(world, *position));
        instances.velocities.emplace_back(
            glm::dmat3(world) * (at(seconds + 1 / set.frameRate).value_or(*position) - *position) *
            set.frameRate);
        instances.ages.push_back(static_cast<float>(seconds - cloud.start));
        instances.sizes.push_back(
            static_cast<float>(0.02 / set.metresPerUnit * glm::length(world[0])));
        instances.colors.push_back(image::toPremultipliedLinear(cloud.color));
        instances.labels.push_back(set.names[i]);
    }
    return instances;
}

class MarkersBehaviour : public sim::Behaviour {
public:
    void present(const sim::EvalContext& context, sim::FrameObject& frameObject) const override {
        const auto cloud = context.object.settingsAt<MarkerCloud>(context.time);
        if (const rigs::MarkerSetPtr set = markersOf(context.document, cloud))
            frameObject.instances =
                buildMarkerInstances(*set, cloud, frameObject.pose.matrix, toSeconds(context.time));
    }
};

model::Properties markerCloudProperties() {
    using namespace model::table;
    using Own = MarkerCloud;
    return properties<Own>({
        mediaFile(model::MediaType::Markers, "file", &Own::file, {""})
            .section("Markers")
            .keywords("mocap")
            .help("A TRC or C3D motion capture file. The markers keep the file's own units and "
                  "axes."),
        list("views", &Own::views, "view",
             PropertyTable<Own::TrackerView>{
                 reference("tracker", &Own::TrackerView::tracker, model::ObjectRole::CaptureView)
                     .help("A tracker that filmed the markers. Its tracks must name "
                           "their markers, and its camera must be set.")})
            .when(isTriangulated)
            .keywords("cameras, triangulation")
            .help("The filmed views from which the markers are triangulated when there is no file. "
                  "At least two are needed."),
        number("tolerance", &Own::tolerance)
            .unit("px")
            .within(0.1, 1000)
            .when(isTriangulated)
            .keywords("reprojection error")
            .help("A view that misses a marker by more than this is rejected as an outlier."),
        number("start", &Own::start)
            .unit("s")
            .within(-maxSceneSeconds, maxSceneSeconds)
            .isTime()
            .keywords("delay, start time")
            .help("The scene time at which the first captured frame plays."),
        number("longest_gap", &Own::maxGap)
            .label("Fill gaps")
            .unit("s")
            .within(0, 5)
            .dragStep(0.002)
            .keywords("occlusion, interpolate")
            .help("The longest gap to fill. A marker that is hidden for up to this long is "
                  "interpolated along a curve."),
        number("smoothing", &Own::smoothing)
            .unit("s")
            .within(0, 0.5)
            .dragStep(0.0005)
            .keywords("filter, denoise")
            .help("Removes jitter from the markers. This is the width of the smoothing filter; 0 "
                  "turns it off."),
        number("pixels", &Own::pointSize)
            .label("Size")
            .unit("px")
            .within(1, 64)
            .dragStep(0.1)
            .keyable()
            .appearanceOnly()
            .keywords("point size")
            .help("The size of each marker's dot on screen."),
        color("color", &Own::color)
            .label("Colour")
            .keyable()
            .appearanceOnly()
            .help("The colour of the markers' dots."),
        list("bones", &Own::bindings, "marker",
             PropertyTable<Own::MarkerBinding>{
                 text("marker", &Own::MarkerBinding::marker)
                     .help("The marker's name in the capture."),
                 nameOf(model::NameCategory::Joint, "joint", &Own::MarkerBinding::joint)
                     .help("The joint whose bone the marker is attached to. Leave it empty to "
                           "exclude the marker from the fit.")})
            .label("Marker bindings")
            .keywords("bones, marker set")
            .help("Corrects which bone each marker is attached to when a figure is fitted. The "
                  "rest are guessed from the markers' names."),
    });
}

} // namespace

const model::Kind& markersKind() {
    static const model::Kind kind =
        model::makeKind<MarkerCloud>(
            "markers",
            "Optical motion capture markers, read from a file or triangulated from footage.",
            markerCloudProperties())
            .withBehaviour<MarkersBehaviour>()
            .withTemplates({{"Capture markers", "markers", MarkerCloud{}}}, "Characters");
    return kind;
}

rigs::MarkerSetPtr markersOf(const model::Document& document, const MarkerCloud& cloud) {
    model::ObjectIds trackers;
    for (const MarkerCloud::TrackerView& view : cloud.views) {
        if (!view.tracker.empty())
            trackers.push_back(view.tracker);
    }
    if (isTriangulated(cloud))
        return triangulatedMarkers(document, trackers, cloud.tolerance);
    const auto asset = document.assets().find({model::MediaType::Markers, cloud.file});
    return asset == document.assets().end() ? nullptr : asset->second.markers;
}

} // namespace ember::characters
