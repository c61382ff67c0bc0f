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
            .help("TRC or C3D. It keeps its own units and axes."),
        list("views", &Own::views, "view",
             Lines<Own::Camera>{
                 reference("tracker", &Own::Camera::tracker, ObjectRole::CaptureView)
                     .help("Its tracks must name their markers, and it must have its camera.")})
            .when(isFilmed)
            .help("With no file, the markers are triangulated from two or more of these."),
        number("tolerance", &Own::tolerance)
            .unit("px")
            .within(0.1, 1000)
            .when(isFilmed)
            .help("A view that misses a marker by more is outvoted by the others."),
        number("start", &Own::start)
            .unit("s")
            .within(-longestSeconds, longestSeconds)
            .isTime()
            .help("When its first frame plays."),
        number("longest_gap", &Own::longestGap)
            .label("Fill gaps")
            .unit("s")
            .within(0, 5)
            .dragStep(0.002)
            .help("A marker that is hidden for no longer is bridged by a curve."),
        number("smoothing", &Own::smoothing)
            .unit("s")
            .within(0, 0.5)
            .dragStep(0.0005)
            .help("The spread of a filter that takes out jitter."),
        number("pixels", &Own::pixels)
            .label("Size")
            .unit("px")
            .within(1, 64)
            .dragStep(0.1)
            .keyable()
            .lookOnly()
            .help("Of each dot."),
        color("color", &Own::color).label("Colour").keyable().lookOnly().help("Of the dots."),
        list("bones", &Own::bones, "marker",
             Lines<Own::Riding>{text("marker", &Own::Riding::marker).help("As the file names it."),
                                nameOf(Named::Joint, "joint", &Own::Riding::joint)
                                    .help("Whose bone it rides on; empty to leave it out.")})
            .help("For a fit: corrections to what is guessed from the markers' names."),
    });
}

} // namespace

const Kind& markersKind() {
    static const Kind kind =
        makeKind<MarkerCloud>("markers", "Points from optical motion capture.",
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
