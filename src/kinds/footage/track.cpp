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
            .help("How far in front of the camera its 3D children are."),
        text("marker", &Own::marker)
            .lookOnly()
            .help("Tracks of several cameras that have the same name here are one capture marker."),
        flag("on_ground", &Own::isOnGround)
            .section("For a solve")
            .lookOnly()
            .help("Three or more set the ground. With none, it is guessed."),
        flag("origin", &Own::isOrigin)
            .lookOnly()
            .help("Whether the world's origin is to be under it."),
        flag("measures", &Own::measures)
            .label("Sets the scale")
            .lookOnly()
            .help("Two such are the tracker's span apart."),
        flag("solved", &Own::isSolved)
            .section("Last solve")
            .help("Whether the last solve found its place in the world."),
        vector("point", &Own::point)
            .unit("m")
            .when(hasPoint)
            .help("That place, which is where its 3D children are."),
        number("error", &Own::error)
            .result()
            .unit("px")
            .atLeast(0)
            .lookOnly()
            .when(hasPoint)
            .help("The root mean square by which the solve misses it."),
    });
}

} // namespace

const Kind& trackKind() {
    static const Kind kind =
        makeFlatKind<TrackSettings>("track",
                                    "A point that is followed through footage. Drag a layer or an "
                                    "emitter onto it in the outliner to attach that.",
                                    trackProperties())
            .doing<TrackBehaviour>()
            .offering({{"Track", "track", TrackSettings{}}}, "Footage");
    return kind;
}

} // namespace ember
