#include "kinds/footage/footage.h"

#include "kinds/footage/track_settings.h"
#include "sim/image_space.h"

namespace ember::footage {
namespace {

bool isTrackSolved(const TrackSettings& track) {
    return track.isSolved;
}

bool isTrackUnsolved(const TrackSettings& track) {
    return !track.isSolved;
}

class TrackBehaviour : public sim::Behaviour, public sim::AnchorPointProvider {
public:
    glm::dvec3 anchorPoint(const sim::EvalContext& context, const sim::View& view) const override {
        const auto track = context.object.settingsAt<TrackSettings>(context.time);
        return track.isSolved ? track.solvedPosition
                              : sim::unprojectObject2d(context, view, track.distance);
    }
};

model::Properties trackProperties() {
    using namespace model::table;
    using Own = TrackSettings;
    return properties<Own>({
        number("distance", &Own::distance)
            .section("Track")
            .unit("m")
            .atLeast(0.01)
            .keyable()
            .when(isTrackUnsolved)
            .keywords("depth")
            .help(
                "The distance in front of the camera at which the track's 3D children are placed."),
        text("marker", &Own::marker)
            .label("Marker name")
            .appearanceOnly()
            .keywords("mocap")
            .help("Tracks from different cameras that share this name form one motion capture "
                  "marker."),
        flag("on_ground", &Own::isOnGround)
            .section("Solve constraints")
            .appearanceOnly()
            .keywords("floor")
            .help("Marks the track as lying on the ground. Three or more define the ground plane; "
                  "with none, the solve estimates it."),
        flag("origin", &Own::isOrigin)
            .appearanceOnly()
            .help("Puts the world's origin on the ground below this track when the camera is "
                  "solved."),
        flag("measures", &Own::setsScale)
            .label("Sets the scale")
            .appearanceOnly()
            .keywords("measures, reference")
            .help(
                "Marks one of the two tracks whose real distance is the tracker's Scale distance."),
        flag("solved", &Own::isSolved)
            .section("Last solve")
            .keywords("bundle")
            .help("Shows whether the last solve found this track's position in the world."),
        vector("point", &Own::solvedPosition)
            .label("Solved position")
            .unit("m")
            .when(isTrackSolved)
            .keywords("point, bundle")
            .help("The track's position in the world, where its 3D children are placed."),
        number("error", &Own::reprojectionError)
            .label("Reprojection error")
            .readOnly()
            .unit("px")
            .atLeast(0)
            .appearanceOnly()
            .when(isTrackSolved)
            .keywords("solve error, rms")
            .help("The root mean square distance between the track and its solved position, as the "
                  "solved camera sees it."),
    });
}

} // namespace

const model::Kind& trackKind() {
    static const model::Kind kind =
        model::make2dKind<TrackSettings>(
            "track",
            "A point that is tracked through footage. To attach a layer or "
            "an emitter, drag it onto the track in the outliner.",
            trackProperties())
            .withBehaviour<TrackBehaviour>()
            .withTemplates({{"Track", "track", TrackSettings{}}}, "Footage");
    return kind;
}

} // namespace ember::footage
