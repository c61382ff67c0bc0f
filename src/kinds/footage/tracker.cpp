#include "kinds/footage/footage.h"

#include "kinds/footage/track_settings.h"
#include "sim/camera_framing.h"

#include <fmt/format.h>

namespace ember::footage {
namespace {

class TrackerBehaviour : public sim::Behaviour, public sim::MarkerRayProvider {
public:
    std::map<std::string, geometry::CameraRay>
    cameraRays(const sim::EvalContext& context) const override {
        const model::Object* camera =
            context.document.findReferenced(context.object.stored<TrackerSettings>().camera);
        const std::optional<sim::View> view =
            camera ? sim::presentWithoutState({context.document, *camera, context.time}).view()
                   : std::nullopt;
        std::map<std::string, geometry::CameraRay> rays;
        if (!view)
            return rays;
        const double pixelsPerRadian = static_cast<double>(context.document.settings().height) / 2 /
                                       view->lens.halfHeightAt(1);
        for (const model::Object* track : tracksOf(context.document, context.object)) {
            const std::string& marker = track->stored<TrackSettings>().marker;
            if (const auto position =
                    trackPositionAt(*track, context.document.settings().frameRate(), context.time);
                position && !marker.empty())
                rays.emplace(marker, geometry::CameraRay{view->rayThrough(2.0 * *position, 1),
                                                         pixelsPerRadian});
        }
        return rays;
    }
};

model::Properties trackerProperties() {
    using namespace model::table;
    using Own = TrackerSettings;
    return properties<Own>({
        integer("count", &Own::trackCount)
            .section("Tracking")
            .label("Track count")
            .within(1, 300)
            .appearanceOnly()
            .keywords("features, markers")
            .help("The number of points that automatic tracking tries to keep on every frame."),
        integer("pattern", &Own::patternSize)
            .label("Pattern size")
            .unit("px")
            .within(7, 151)
            .appearanceOnly()
            .keywords("feature region")
            .help("The width of the image patch that is matched around each point."),
        reference("camera", &Own::camera, model::ObjectRole::Camera)
            .section("Camera")
            .appearanceOnly()
            .keywords("matchmove, camera tracking")
            .help("The camera that filmed the footage. A solve keys this camera, or adds one if "
                  "none is set."),
        flag("knows_lens", &Own::isLensKnown)
            .label("Known lens")
            .appearanceOnly()
            .keywords("knows lens, focal length, fov")
            .help("Keeps the camera's field of view during a solve. When it is off, the solve "
                  "estimates the field of view."),
        number("camera_height", &Own::cameraHeight)
            .unit("m")
            .within(0.001, 10'000)
            .appearanceOnly()
            .help("The camera's height above the ground at the start of the shot. It sets the "
                  "scene's scale, unless two tracks do."),
        number("span", &Own::scaleDistance)
            .label("Scale distance")
            .unit("m")
            .within(0.001, 10'000)
            .appearanceOnly()
            .keywords("span")
            .help("The real distance between the two tracks that set the scale."),
        number("error", &Own::reprojectionError)
            .section("Last solve")
            .label("Reprojection error")
            .readOnly()
            .placeholder("Not solved")
            .unit("px")
            .atLeast(0)
            .appearanceOnly()
            .keywords("solve error, rms")
            .help("The root mean square distance between the tracks and their solved positions. "
                  "Aim for less than 0.5 px."),
    });
}

} // namespace

const model::Kind& trackerKind() {
    static const model::Kind kind =
        model::make2dKind<TrackerSettings>(
            "tracker",
            "Tracks points in its parent footage layer, to solve the "
            "camera or to provide one view of motion capture markers.",
            trackerProperties())
            .withBehaviour<TrackerBehaviour>()
            .withRoles({model::ObjectRole::CaptureView})
            .withTemplates({{"Tracker", "tracker", TrackerSettings{}}}, "Footage");
    return kind;
}

} // namespace ember::footage
