#include "kinds/footage/authoring/tracking.h"

#include "kinds/footage/footage.h"
#include "model/object_edits.h"

#include <fmt/format.h>

namespace ember {
namespace {

constexpr int trailFrames = 12;

/// Green if the track fits the solve, amber if it fits badly, and red if it was left out.
Color colorOfTrack(const TrackSettings& track, bool isShotSolved) {
    if (!isShotSolved)
        return {0.55, 0.85, 1, 1};
    return !track.isSolved   ? Color(1, 0.35, 0.3, 1)
           : track.error > 1 ? Color(1, 0.75, 0.3, 1)
                             : Color(0.5, 0.95, 0.45, 1);
}

/// The track's marker name and solve constraints, as a caption.
std::string rolesOf(const TrackSettings& track) {
    std::vector<std::string> roles{track.marker, track.isOnGround ? "ground" : "",
                                   track.isOrigin ? "origin" : "", track.measures ? "scale" : ""};
    std::erase(roles, "");
    return fmt::format("{}", fmt::join(roles, ", "));
}

} // namespace

Result<TrackedShot> TrackedShot::of(const Document& document, const Object& object) {
    const Object* tracker = &object.kind() == &trackKind() ? document.parentOf(object) : &object;
    const Object* layer =
        tracker && &tracker->kind() == &trackerKind() ? document.parentOf(*tracker) : nullptr;
    if (!layer || &layer->kind() != &layerKind())
        return Error{{},
                     {},
                     tracker == &object ? "it must be the child of a footage layer"
                                        : "it must be the child of a tracker on a footage layer"};
    const FootagePtr footage = footageIn(document, layer->stored<Plate>().footage);
    if (!footage)
        return Error{{}, {}, "its layer has no footage"};
    return TrackedShot{&document, tracker, layer, footage};
}

Easel::Pane TrackedShot::paneAt(Ticks time) const {
    const auto plate = layer->settingsAt<Plate>(time);
    return {footage, plate.indexIn(*footage, {*document, *layer, time}).value_or(0),
            layer->displayName(), true, [fit = plate.fit, scene = *document](double aspect) {
                return extentOf(aspect, fit, scene).y;
            }};
}

Result<ImagePtr> TrackedShot::pictureOn(std::int64_t frame) const {
    const Result<ImagePtr> picture = footage->picture(
        paneAt(document->settings().frames().timeOf(frame)).index, Footage::Detail::Full);
    return picture ? picture : Error{{}, {}, "the footage " + picture.error().cause};
}

double TrackedShot::scaleOf(const Image& picture) const {
    return picture.height / extentOf(picture.aspect(), layer->stored<Plate>().fit, *document).y;
}

void keyTrack(Object& track, const Rate& frames, const std::map<std::int64_t, glm::dvec2>& places,
              FrameRange over) {
    for (const int axis : {0, 1}) {
        const Slot slot = Slot::find(track.kind(), "position")->child(axis);
        std::vector<Key> keys =
            track.track(slot.path()) ? track.track(slot.path())->keys() : std::vector<Key>();
        std::erase_if(keys, [&](const Key& key) {
            return key.time >= frames.timeOf(over.first) && key.time <= frames.timeOf(over.last);
        });
        for (const auto& [frame, place] : places)
            keys.push_back({frames.timeOf(frame),
                            {std::round(place[axis] * 1e5) / 1e5, 0, 0, 0},
                            {Method::Linear}});
        if (!keys.empty())
            track.setTrack(slot, {TrackType::Number, std::move(keys)});
    }
}

ObjectId addTrack(Document& document, const ObjectId& tracker,
                  const std::map<std::int64_t, glm::dvec2>& places) {
    ObjectId id = addObject(document, trackKind(), trackKind().starters.front());
    document.modify(id, [&](Object& track) {
        track.identity.parent = tracker;
        keyTrack(track, document.settings().frames(), places, {});
    });
    return id;
}

std::optional<Easel> easelOfTracks(const Moment& moment) {
    const Result<TrackedShot> shot = TrackedShot::of(moment.document, moment.object);
    if (!shot)
        return std::nullopt;
    const Rate frames = moment.document.settings().frames();
    const double error = shot->tracker->stored<TrackerSettings>().error;
    Easel easel{"Drag a point to correct it on this frame. Ctrl+click adds or removes one.",
                {shot->paneAt(moment.time)}};
    if (error > 0)
        easel.panes[0].title += fmt::format("  ·  reprojection error {:.2f} px", error);

    for (const Object* track : tracksOf(moment.document, *shot->tracker)) {
        const bool isSeen = sightingOf(*track, frames, moment.time).has_value();
        if (!isSeen && track != &moment.object && track->isKeyed(Part::Transform))
            continue;
        const Color color = colorOfTrack(track->stored<TrackSettings>(), error > 0) *
                            Color(1, 1, 1, isSeen ? 1 : 0.5);
        easel.pins.push_back({0, track->transformAt(moment.time).position, color, track->id,
                              "position", true, rolesOf(track->stored<TrackSettings>())});
        Polyline& trail =
            easel.strokes.emplace_back(Easel::Stroke{0, {}, color * Color(1, 1, 1, 0.6)}).line;
        for (int back = 0; back < trailFrames; ++back) {
            if (const auto place = sightingOf(*track, frames, moment.time - frames.timeOf(back)))
                trail.emplace_back(*place, 0);
        }
    }
    easel.draw = [tracker = shot->tracker->id, frame = frames.nearestIndex(moment.time)](
                     Document& document, std::size_t, glm::dvec2, glm::dvec2 place) {
        return addTrack(document, tracker, {{frame, place}});
    };
    easel.erase = [pins = easel.pins](Document& document, std::size_t pin) {
        removeObjects(document, {pins[pin].object});
    };
    return easel;
}

} // namespace ember
