#include "kinds/footage/authoring/footage_authoring.h"
#include "kinds/footage/authoring/tracking.h"
#include "kinds/footage/footage.h"

#include <fmt/format.h>

namespace ember {
namespace {

class TrackAuthoring : public Authoring, public ImageEditor {
public:
    Outline guide(const Moment& /*moment*/, const FrameObject& /*shown*/) const override {
        return boxOutline({0.04, 0.04, 0});
    }

    std::optional<Easel> easel(const Moment& moment) const override {
        return easelOfTracks(moment);
    }

    std::vector<Operation> operations() const override {
        const auto going = [](int way) {
            return [way](Document& document, const ObjectId& id, const Task& task) {
                return trackOn(document, id, task, way);
            };
        };
        return {{"Track forwards", "Track this point forwards from the playhead until it is lost.",
                 going(1), "Track"},
                {"Track backwards",
                 "Track this point backwards from the playhead until it is lost.", going(-1),
                 "Track"}};
    }
};

class TrackerAuthoring : public Authoring, public ImageEditor {
public:
    std::optional<Easel> easel(const Moment& moment) const override {
        return easelOfTracks(moment);
    }

    std::vector<Operation> operations() const override {
        return {{"Find and track points",
                 "Detect corners in the footage and track them through the whole scene.",
                 findAndTrack, "Tracking"},
                {"Solve the camera",
                 "Key a camera that matches the real one, from the tracks, and make it the scene's "
                 "camera.",
                 solveShot, "Camera"}};
    }

    void explain(const Moment& moment, Insight& insight) const override {
        Outline crosses;
        for (const Object* object : tracksOf(moment.document, moment.object)) {
            if (const auto& track = object->stored<TrackSettings>(); track.isSolved)
                append(crosses,
                       {{{-0.06, 0, 0}, {0.06, 0, 0}},
                        {{0, 0, 0}, {0, 0.12, 0}},
                        {{0, 0, -0.06}, {0, 0, 0.06}}},
                       track.point);
        }
        if (!crosses.empty())
            insight.marks.push_back(
                {fmt::format("{} solved points", crosses.size() / 3), markColor(0), crosses});
    }

    Diagnostics doubts(const Document& document, const Object& object) const override {
        const Object* parent = document.parentOf(object);
        if (!parent || &parent->kind() != &layerKind())
            return {{"parent", "drag it onto a footage layer in the outliner"}};
        if (const double error = object.stored<TrackerSettings>().error; error > 1)
            return {{"error", fmt::format("the solve misses by {:.1f} px; correct or delete the "
                                          "worst tracks, and solve again",
                                          error)}};
        return {};
    }
};

} // namespace

void registerTrackerAuthoring(AuthoringRegistry& registry) {
    registry.add<TrackAuthoring>(trackKind());
    registry.add<TrackerAuthoring>(trackerKind());
}

} // namespace ember
