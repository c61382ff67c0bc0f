#include "kinds/footage/authoring/tracking.h"

#include "kinds/footage/footage.h"
#include "model/object_edits.h"

#include <fmt/format.h>

namespace ember::footage {
namespace {

constexpr int trailFrames = 12;

/// Green if the track fits the solve, amber if it fits badly, and red if it was left out.
image::Color colorOfTrack(const TrackSettings& track, bool isShotSolved) {
    if (!isShotSolved)
        return {0.55, 0.85, 1, 1};
    return !track.isSolved               ? image::Color(1, 0.35, 0.3, 1)
           : track.reprojectionError > 1 ? image::Color(1, 0.75, 0.3, 1)
                                         : image::Color(0.5, 0.95, 0.45, 1);
}

/// The track's marker name and solve constraints, as a caption.
std::string trackCaptionOf(const TrackSettings& track) {
    std::vector<std::string> roles{track.marker, track.isOnGround ? "ground" : "",
                                   track.isOrigin ? "origin" : "", track.setsScale ? "scale" : ""};
    std::erase(roles, "");
    return fmt::format("{}", fmt::join(roles, ", "));
}

} // namespace

Result<TrackedShot> TrackedShot::of(const model::Document& document, const model::Object& object) {
    const model::Object* tracker =
        &object.kind() == &trackKind() ? document.parentOf(object) : &object;
    const model::Object* layer =
        tracker && &tracker->kind() == &trackerKind() ? document.parentOf(*tracker) : nullptr;
    if (!layer || &layer->kind() != &footageLayerKind())
        return Error{{},
                     {},
                     tracker == &object ? "it must be the child of a footage layer"
                                        : "it must be the child of a tracker on a footage layer"};
    const image::FootagePtr footage = findFootage(document, layer->stored<FootageLayer>().footage);
    if (!footage)
        return Error{{}, {}, "its layer has no footage"};
    return TrackedShot{&document, tracker, layer, footage};
}

authoring::ImageEditorLayout::Pane TrackedShot::paneAt(Ticks time) const {
    const auto plate = layer->settingsAt<FootageLayer>(time);
    return {footage, plate.frameIndexIn(*footage, {*document, *layer, time}).value_or(0),
            layer->displayName(), true, [fit = plate.fit, scene = *document](double aspect) {
                return fittedExtentOf(aspect, fit, scene).y;
            }};
}

Result<image::ImagePtr> TrackedShot::imageAtFrame(std::int64_t frame) const {
    const Result<image::ImagePtr> image = footage->readFrame(
        paneAt(document->settings().frameRate().timeOf(frame)).index, image::Footage::Detail::Full);
    return image ? image : Error{{}, {}, "the footage " + image.error().message};
}

double TrackedShot::pixelsPerUnit(const image::Image& image) const {
    return image.height /
           fittedExtentOf(image.aspect(), layer->stored<FootageLayer>().fit, *document).y;
}

void keyTrack(model::Object& track, const Rate& frames,
              const std::map<std::int64_t, glm::dvec2>& positions, FrameRange replaced) {
    for (const int axis : {0, 1}) {
        const model::PropertyPath propertyPath =
            model::PropertyPath::find(track.kind(), "position")->child(axis);
        std::vector<curves::Key> keys = track.track(propertyPath.path())
                                            ? track.track(propertyPath.path())->keys().toVector()
                                            : std::vector<curves::Key>();
        std::erase_if(keys, [&](const curves::Key& key) {
            return key.time >= frames.timeOf(replaced.first) &&
                   key.time <= frames.timeOf(replaced.last);
        });
        for (const auto& [frame, position] : positions)
            keys.push_back({frames.timeOf(frame),
                            {std::round(position[axis] * 1e5) / 1e5, 0, 0, 0},
                            {curves::InterpolationMethod::Linear}});
        if (!keys.empty())
            track.setTrack(propertyPath, {model::TrackType::Number, std::move(keys)});
    }
}

model::ObjectId addTrack(model::Document& document, const model::ObjectId& tracker,
                         const std::map<std::int64_t, glm::dvec2>& positions) {
    model::ObjectId id = model::addObject(document, trackKind(), trackKind().templates.front());
    document.modify(id, [&](model::Object& track) {
        track.identity.parent = tracker;
        keyTrack(track, document.settings().frameRate(), positions, {});
    });
    return id;
}

std::optional<authoring::ImageEditorLayout> trackEditorLayout(const sim::EvalContext& context) {
    const Result<TrackedShot> shot = TrackedShot::of(context.document, context.object);
    if (!shot)
        return std::nullopt;
    const Rate frames = context.document.settings().frameRate();
    const double error = shot->tracker->stored<TrackerSettings>().reprojectionError;
    authoring::ImageEditorLayout layout{
        "Drag a point to correct it on this frame. Ctrl+click adds or removes one.",
        {shot->paneAt(context.time)}};
    if (error > 0)
        layout.panes[0].title += fmt::format("  ·  reprojection error {:.2f} px", error);

    for (const model::Object* track : tracksOf(context.document, *shot->tracker)) {
        const bool isSeen = trackPositionAt(*track, frames, context.time).has_value();
        if (!isSeen && track != &context.object && track->isKeyed(model::ObjectPart::Transform))
            continue;
        const image::Color color = colorOfTrack(track->stored<TrackSettings>(), error > 0) *
                                   image::Color(1, 1, 1, isSeen ? 1 : 0.5);
        layout.pins.push_back({0, track->transformAt(context.time).position, color, track->id,
                               "position", true, trackCaptionOf(track->stored<TrackSettings>())});
        geometry::Polyline& trail = layout.strokes
                                        .emplace_back(authoring::ImageEditorLayout::Stroke{
                                            0, {}, color * image::Color(1, 1, 1, 0.6)})
                                        .line;
        for (int back = 0; back < trailFrames; ++back) {
            if (const auto position =
                    trackPositionAt(*track, frames, context.time - frames.timeOf(back)))
                trail.emplace_back(*position, 0);
        }
    }
    layout.onDraw = [tracker = shot->tracker->id, frame = frames.nearestIndex(context.time)](
                        model::Document& document, std::size_t, glm::dvec2, glm::dvec2 position) {
        return addTrack(document, tracker, {{frame, position}});
    };
    layout.onErase = [pins = layout.pins](model::Document& document, std::size_t pin) {
        model::removeObjects(document, {pins[pin].object});
    };
    return layout;
}

} // namespace ember::footage
