#include "kinds/footage/authoring/footage_authoring.h"
#include "kinds/footage/authoring/tracking.h"
#include "kinds/footage/footage.h"

#include <fmt/format.h>

namespace ember::footage {
namespace {

class TrackAuthoring : public authoring::Authoring, public authoring::ImageEditorProvider {
public:
    geometry::Polylines guide(const sim::EvalContext& /*context*/,
                              const sim::FrameObject& /*frameObject*/) const override {
        return geometry::wireBox({0.04, 0.04, 0});
    }

    std::optional<authoring::ImageEditorLayout>
    imageEditorLayout(const sim::EvalContext& context) const override {
        return trackEditorLayout(context);
    }

    std::vector<authoring::Operation> operations() const override {
        const auto trackInDirection = [](int direction) {
            return [direction](model::Document& document, const model::ObjectId& id,
                               const authoring::OperationContext& context) {
                return trackFromPlayhead(document, id, context, direction);
            };
        };
        return {{"Track forwards", "Track this point forwards from the playhead until it is lost.",
                 trackInDirection(1), "Track"},
                {"Track backwards",
                 "Track this point backwards from the playhead until it is lost.",
                 trackInDirection(-1), "Track"}};
    }
};

class TrackerAuthoring : public authoring::Authoring, public authoring::ImageEditorProvider {
public:
    std::optional<authoring::ImageEditorLayout>
    imageEditorLayout(const sim::EvalContext& context) const override {
        return trackEditorLayout(context);
    }

    std::vector<authoring::Operation> operations() const override {
        return {{"Find and track points",
                 "Detect corners in the footage and track them through the whole scene.",
                 detectAndTrackFeatures, "Tracking"},
                {"Solve the camera",
                 "Key a camera that matches the real one, from the tracks, and make it the scene's "
                 "camera.",
                 solveShotCamera, "Camera"}};
    }

    void addOverlay(const sim::EvalContext& context, sim::DebugOverlay& overlay) const override {
        geometry::Polylines crosses;
        for (const model::Object* object : tracksOf(context.document, context.object)) {
            if (const auto& track = object->stored<TrackSettings>(); track.isSolved)
                geometry::appendPolylines(crosses,
                                          {{{-0.06, 0, 0}, {0.06, 0, 0}},
                                           {{0, 0, 0}, {0, 0.12, 0}},
                                           {{0, 0, -0.06}, {0, 0, 0.06}}},
                                          track.solvedPosition);
        }
        if (!crosses.empty())
            overlay.marks.push_back(
                {fmt::format("{} solved points", crosses.size() / 3), sim::markColor(0), crosses});
    }

    model::Diagnostics diagnostics(const model::Document& document,
                                   const model::Object& object) const override {
        const model::Object* parent = document.parentOf(object);
        if (!parent || &parent->kind() != &footageLayerKind())
            return {{"parent", "drag it onto a footage layer in the outliner"}};
        if (const double error = object.stored<TrackerSettings>().reprojectionError; error > 1)
            return {{"error", fmt::format("the solve misses by {:.1f} px; correct or delete the "
                                          "worst tracks, and solve again",
                                          error)}};
        return {};
    }
};

} // namespace

void registerTrackerAuthoring(authoring::AuthoringRegistry& registry) {
    registry.add<TrackAuthoring>(trackKind());
    registry.add<TrackerAuthoring>(trackerKind());
}

} // namespace ember::footage
