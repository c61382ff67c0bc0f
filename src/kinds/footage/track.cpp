#include "kinds/footage/footage.h"

#include "kinds/footage/tracks.h"
#include "sim/picture_space.h"

namespace ember {
namespace {

bool hasPoint(const TrackSettings& track) {
    return track.isSolved;
}

bool hasNoPoint(const TrackSettings& track) {
    return !track.isSolved;
}

class TrackBehaviour : public Behaviour, public WorldAnchor {
public:
    glm::dvec3 landmark(const Moment& moment, const View& view) const override {
        const auto track = moment.object.settingsAt<TrackSettings>(moment.time);
        return track.isSolved ? track.point : seenBehind(moment, view, track.distance);
    }
};

Properties trackProperties() {
    using namespace table;
    using Own = TrackSettings;
    return properties<Own>({
        number("distance", &Own::distance)
            .section("Track")
            .unit("m")
            .atLeast(0.01)
            .keyable()
            .when(hasNoPoint)
            .keywords("depth")
            .help(
                "The distance in front of the camera at which the track's 3D children are placed."),
        text("marker", &Own::marker)
            .label("Marker name")
            .lookOnly()
            .keywords("mocap")
            .help("Tracks from different cameras that share this name form one motion capture "
                  "marker."),
        flag("on_ground", &Own::isOnGround)
            .section("Solve constraints")
            .lookOnly()
            .keywords("floor")
            .help("Marks the track as lying on the ground. Three or more define the ground plane; "
                  "with none, the solve estimates it."),
        flag("origin", &Own::isOrigin)
            .lookOnly()
            .help("Puts the world's origin on the ground below this track when the camera is "
                  "solved."),
        flag("measures", &Own::measures)
            .label("Sets the scale")
            .lookOnly()
            .keywords("measures, reference")
            .help(
                "Marks one of the two tracks whose real distance is the tracker's Scale distance."),
        flag("solved", &Own::isSolved)
            .section("Last solve")
            .keywords("bundle")
            .help("Shows whether the last solve found this track's position in the world."),
        vector("point", &Own::point)
            .label("Solved position")
            .unit("m")
            .when(hasPoint)
            .keywords("point, bundle")
            .help("The track's position in the world, where its 3D children are placed."),
        number("error", &Own::error)
            .label("Reprojection error")
            .result()
            .unit("px")
            .atLeast(0)
            .lookOnly()
            .when(hasPoint)
            .keywords("solve error, rms")
            .help("The root mean square distance between the track and its solved position, as the "
                  "solved camera sees it."),
    });
}

} // namespace

const Kind& trackKind() {
    static const Kind kind =
        makeFlatKind<TrackSettings>("track",
                                    "A point that is tracked through footage. To attach a layer or "
                                    "an emitter, drag it onto the track in the outliner.",
                                    trackProperties())
            .doing<TrackBehaviour>()
            .offering({{"Track", "track", TrackSettings{}}}, "Footage");
    return kind;
}

} // namespace ember
