#include "kinds/footage/footage.h"

#include "kinds/footage/tracks.h"
#include "sim/scene_view.h"

#include <fmt/format.h>

namespace ember {
namespace {

class TrackerBehaviour : public Behaviour, public CaptureView {
public:
    std::map<std::string, SightLine> sightLines(const Moment& moment) const override {
        const Object* camera =
            moment.document.follow(moment.object.stored<TrackerSettings>().camera);
        const std::optional<View> view =
            camera ? presentWithoutState({moment.document, *camera, moment.time}).view()
                   : std::nullopt;
        std::map<std::string, SightLine> lines;
        if (!view)
            return lines;
        const double pixelsPerRadian =
            static_cast<double>(moment.document.settings().height) / 2 / view->lens.halfHeightAt(1);
        for (const Object* track : tracksOf(moment.document, moment.object)) {
            const std::string& marker = track->stored<TrackSettings>().marker;
            if (const auto place =
                    sightingOf(*track, moment.document.settings().frames(), moment.time);
                place && !marker.empty())
                lines.emplace(marker,
                              SightLine{view->rayThrough(2.0 * *place, 1), pixelsPerRadian});
        }
        return lines;
    }
};

Properties trackerProperties() {
    using namespace table;
    using Own = TrackerSettings;
    return properties<Own>({
        integer("count", &Own::count)
            .section("Tracking")
            .within(1, 300)
            .lookOnly()
            .help("How many points it tries to have on every frame."),
        integer("pattern", &Own::pattern)
            .unit("px")
            .within(7, 151)
            .lookOnly()
            .help("The width of what is matched round each."),
        reference("camera", &Own::camera, ObjectRole::Camera)
            .section("Camera")
            .lookOnly()
            .help("The one that filmed it. A solve keys it, or adds one."),
        flag("knows_lens", &Own::knowsLens)
            .lookOnly()
            .help("Whether a solve keeps that camera's field of view."),
        number("camera_height", &Own::cameraHeight)
            .unit("m")
            .within(0.001, 10'000)
            .lookOnly()
            .help("Over the ground as the shot starts. It sets the scale, unless two tracks do."),
        number("span", &Own::span)
            .unit("m")
            .within(0.001, 10'000)
            .lookOnly()
            .help("Between the two tracks that set the scale."),
        number("error", &Own::error)
            .section("Last solve")
            .result()
            .blank("Not solved")
            .unit("px")
            .atLeast(0)
            .lookOnly()
            .help("The root mean square by which the last solve misses the tracks."),
    });
}

} // namespace

const Kind& trackerKind() {
    static const Kind kind =
        makeFlatKind<TrackerSettings>("tracker",
                                      "Follows points of the footage layer that is its parent, to "
                                      "solve its camera or as a view of capture markers.",
                                      trackerProperties())
            .doing<TrackerBehaviour>()
            .withRoles({ObjectRole::CaptureView})
            .offering({{"Tracker", "tracker", TrackerSettings{}}}, "Footage");
    return kind;
}

} // namespace ember
