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
            .label("Track count")
            .within(1, 300)
            .lookOnly()
            .keywords("features, markers")
            .help("The number of points that automatic tracking tries to keep on every frame."),
        integer("pattern", &Own::pattern)
            .label("Pattern size")
            .unit("px")
            .within(7, 151)
            .lookOnly()
            .keywords("feature region")
            .help("The width of the image patch that is matched around each point."),
        reference("camera", &Own::camera, ObjectRole::Camera)
            .section("Camera")
            .lookOnly()
            .keywords("matchmove, camera tracking")
            .help("The camera that filmed the footage. A solve keys this camera, or adds one if "
                  "none is set."),
        flag("knows_lens", &Own::knowsLens)
            .label("Known lens")
            .lookOnly()
            .keywords("knows lens, focal length, fov")
            .help("Keeps the camera's field of view during a solve. When it is off, the solve "
                  "estimates the field of view."),
        number("camera_height", &Own::cameraHeight)
            .unit("m")
            .within(0.001, 10'000)
            .lookOnly()
            .help("The camera's height above the ground at the start of the shot. It sets the "
                  "scene's scale, unless two tracks do."),
        number("span", &Own::span)
            .label("Scale distance")
            .unit("m")
            .within(0.001, 10'000)
            .lookOnly()
            .keywords("span")
            .help("The real distance between the two tracks that set the scale."),
        number("error", &Own::error)
            .section("Last solve")
            .label("Reprojection error")
            .result()
            .blank("Not solved")
            .unit("px")
            .atLeast(0)
            .lookOnly()
            .keywords("solve error, rms")
            .help("The root mean square distance between the tracks and their solved positions. "
                  "Aim for less than 1 px."),
    });
}

} // namespace

const Kind& trackerKind() {
    static const Kind kind =
        makeFlatKind<TrackerSettings>("tracker",
                                      "Tracks points in its parent footage layer, to solve the "
                                      "camera or to provide one view of motion capture markers.",
                                      trackerProperties())
            .doing<TrackerBehaviour>()
            .withRoles({ObjectRole::CaptureView})
            .offering({{"Tracker", "tracker", TrackerSettings{}}}, "Footage");
    return kind;
}

} // namespace ember
