#include "kinds/characters/characters.h"

#include "algo/procedural/sprites.h"
#include "kinds/characters/marker_views.h"
#include "kinds/characters/markers.h"
#include "model/property_table.h"
#include "sim/behaviour.h"

#include <fmt/format.h>

namespace ember {
namespace {

Population looksOfMarkers(const MarkerSet& set, const MarkerCloud& cloud, const glm::dmat4& world,
                          double seconds) {
    Population many;
    many.name = "markers";
    many.labelKey = "name";
    many.figure = Figure::Point;
    many.pointPixels = static_cast<float>(cloud.pixels);
    many.material.picture = *builtInSprite("disc");
    for (std::size_t i = 0; i < set.names.size(); ++i) {
        const auto at = [&](double when) {
            return set.positionAt(i, when - cloud.start, {cloud.longestGap, cloud.smoothing});
        };
        const std::optional<glm::dvec3> place = at(seconds);
        if (!place)
            continue;
        many.ids.push_back(i);
        many.positions.emplace_back(transformPoint(world, *place));
        many.velocities.emplace_back(
            glm::dmat3(world) * (at(seconds + 1 / set.rate).value_or(*place) - *place) * set.rate);
        many.ages.push_back(static_cast<float>(seconds - cloud.start));
        many.sizes.push_back(static_cast<float>(0.02 / set.metresPerUnit * glm::length(world[0])));
        many.colors.push_back(toPremultipliedLinear(cloud.color));
        many.labels.push_back(set.names[i]);
    }
    return many;
}

class MarkersBehaviour : public Behaviour {
public:
    void present(const Moment& moment, FrameObject& shown) const override {
        const auto cloud = moment.object.settingsAt<MarkerCloud>(moment.time);
        if (const MarkersPtr set = markersOf(moment.document, cloud))
            shown.population =
                looksOfMarkers(*set, cloud, shown.pose.matrix, toSeconds(moment.time));
    }
};

Properties markerCloudProperties() {
    using namespace table;
    using Own = MarkerCloud;
    return properties<Own>({
        mediaFile(Media::Markers, "file", &Own::file, {""})
            .section("Markers")
            .keywords("mocap")
            .help("A TRC or C3D motion capture file. The markers keep the file's own units and "
                  "axes."),
        list("views", &Own::views, "view",
             Lines<Own::Camera>{reference("tracker", &Own::Camera::tracker, ObjectRole::CaptureView)
                                    .help("A tracker that filmed the markers. Its tracks must name "
                                          "their markers, and its camera must be set.")})
            .when(isFilmed)
            .keywords("cameras, triangulation")
            .help("The filmed views from which the markers are triangulated when there is no file. "
                  "At least two are needed."),
        number("tolerance", &Own::tolerance)
            .unit("px")
            .within(0.1, 1000)
            .when(isFilmed)
            .keywords("reprojection error")
            .help("A view that misses a marker by more than this is rejected as an outlier."),
        number("start", &Own::start)
            .unit("s")
            .within(-longestSeconds, longestSeconds)
            .isTime()
            .keywords("delay, start time")
            .help("The scene time at which the first captured frame plays."),
        number("longest_gap", &Own::longestGap)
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
        number("pixels", &Own::pixels)
            .label("Size")
            .unit("px")
            .within(1, 64)
            .dragStep(0.1)
            .keyable()
            .lookOnly()
            .keywords("point size")
            .help("The size of each marker's dot on screen."),
        color("color", &Own::color)
            .label("Colour")
            .keyable()
            .lookOnly()
            .help("The colour of the markers' dots."),
        list("bones", &Own::bones, "marker",
             Lines<Own::Riding>{
                 text("marker", &Own::Riding::marker).help("The marker's name in the capture."),
                 nameOf(Named::Joint, "joint", &Own::Riding::joint)
                     .help("The joint whose bone the marker is attached to. Leave it empty to "
                           "exclude the marker from the fit.")})
            .label("Marker bindings")
            .keywords("bones, marker set")
            .help("Corrects which bone each marker is attached to when a figure is fitted. The "
                  "rest are guessed from the markers' names."),
    });
}

} // namespace

const Kind& markersKind() {
    static const Kind kind =
        makeKind<MarkerCloud>(
            "markers",
            "Optical motion capture markers, read from a file or triangulated from footage.",
            markerCloudProperties())
            .doing<MarkersBehaviour>()
            .offering({{"Capture markers", "markers", MarkerCloud{}}}, "Characters");
    return kind;
}

MarkersPtr markersOf(const Document& document, const MarkerCloud& cloud) {
    ObjectIds trackers;
    for (const MarkerCloud::Camera& view : cloud.views) {
        if (!view.tracker.empty())
            trackers.push_back(view.tracker);
    }
    if (isFilmed(cloud))
        return triangulatedMarkers(document, trackers, cloud.tolerance);
    const auto asset = document.assets().find({Media::Markers, cloud.file});
    return asset == document.assets().end() ? nullptr : asset->second.markers;
}

} // namespace ember
