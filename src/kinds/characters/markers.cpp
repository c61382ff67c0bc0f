#include "kinds/characters/characters.h"

#include "algo/procedural/sprites.h"
#include "algo/rigs/figure.h"
#include "algo/rigs/marker_fit.h"
#include "kinds/characters/character_edits.h"
#include "kinds/characters/marker_views.h"

#include <fmt/format.h>

namespace ember {
namespace {

constexpr double fittedPerSecond = 60;
constexpr std::int64_t mostFittedFrames = 20'000;

struct MarkerCloud {
    struct Riding {
        std::string marker;
        std::string joint;
    };

    struct Camera {
        ObjectId tracker;
    };

    std::string file;
    std::vector<Camera> views;
    double tolerance = 4;
    double start = 0;
    double longestGap = 0;
    double smoothing = 0;
    double pixels = 7;
    Color color{1, 0.85, 0.4, 1};
    std::vector<Riding> bones;
};

bool isFilmed(const MarkerCloud& cloud) {
    return cloud.file.empty();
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

/// Adds a figure as the cloud's child, keyed to follow it.
Result<> fitFigure(Document& document, const ObjectId& id, const Task& /*task*/) {
    const MarkerCloud cloud = document.at(id).stored<MarkerCloud>();
    const MarkersPtr set = markersOf(document, cloud);
    if (!set)
        return Error{{}, {}, "it has no file of markers, and no views that agree on one"};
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

class MarkersBehaviour : public Behaviour {
public:
    void present(const Moment& moment, FrameObject& shown) const override {
        const auto cloud = moment.object.settingsAt<MarkerCloud>(moment.time);
        if (const MarkersPtr set = markersOf(moment.document, cloud))
            shown.population =
                looksOfMarkers(*set, cloud, shown.pose.matrix, toSeconds(moment.time));
    }

    std::vector<Operation> operations() const override {
        return {{"Fit a figure", "Add the built-in figure, sized and keyed to follow the markers.",
                 fitFigure}};
    }

    std::vector<std::string> vocabulary(const Document& /*document*/, const Object& /*object*/,
                                        Named sort) const override {
        return sort == Named::Joint ? figureSkeleton().names() : std::vector<std::string>();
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
                 reference("tracker", &Own::Camera::tracker, {"tracker"})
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

} // namespace ember
