#include "kinds/footage/authoring/tracking.h"

#include "algo/curves/spline.h"
#include "algo/matchmove/camera_solver.h"
#include "algo/matchmove/ground.h"
#include "model/key_edits.h"
#include "model/object_edits.h"

#include <fmt/format.h>

namespace ember {
namespace {

/// The similarity transform from the solver's space to the scene's.
struct Siting {
    glm::dvec3 origin;
    glm::dquat turn;
    double scale;

    glm::dvec3 operator()(const glm::dvec3& point) const {
        return glm::clamp(glm::round(turn * (point - origin) * (scale * 1e5)) / 1e5 + 0.0,
                          -largestNumber, largestNumber);
    }
};

Result<Siting> sitingOf(const Bundle& solved, const std::vector<const Object*>& tracks,
                        const TrackerSettings& tracker) {
    const auto pointsThat = [&](bool TrackSettings::*flag) {
        std::vector<glm::dvec3> points;
        for (const auto& [index, point] : solved.points) {
            if (!flag || tracks[index]->stored<TrackSettings>().*flag)
                points.push_back(point);
        }
        return points;
    };
    const Bundle::Eye& eye = solved.eyes.begin()->second;
    const glm::dmat3 axes = glm::mat3_cast(eye.orientation());
    const std::vector<glm::dvec3> marked = pointsThat(&TrackSettings::isOnGround);
    const std::optional<Ray> ground = planeThrough(
        marked.empty() ? likelyGround(pointsThat(nullptr), {eye.position, axes[1]}) : marked,
        eye.position);
    if (!ground)
        return Error{{},
                     {},
                     "the ground cannot be found; mark three solved tracks that are not in line as "
                     "on the ground"};
    const std::vector<glm::dvec3> measuring = pointsThat(&TrackSettings::measures);
    if (!measuring.empty() && measuring.size() != 2)
        return Error{
            {},
            {},
            fmt::format("two solved tracks must set the scale, and not {}", measuring.size())};

    const glm::dvec3 up = ground->direction;
    const auto heightOf = [&](const glm::dvec3& point) {
        return glm::dot(point - ground->origin, up);
    };
    const std::vector<glm::dvec3> origins = pointsThat(&TrackSettings::isOrigin);
    const glm::dvec3 origin = origins.empty() ? ground->origin : origins.front();
    const double scale = measuring.empty()
                             ? tracker.cameraHeight / heightOf(eye.position)
                             : tracker.span / glm::distance(measuring[0], measuring[1]);
    if (!std::isfinite(scale))
        return Error{
            {}, {}, "the scale cannot be found; choose two tracks that are apart to set it"};
    return Siting{origin - up * heightOf(origin),
                  glm::conjugate(facing(glm::cross(up, axes[0]), up)), scale};
}

void keyCamera(Object& camera, const Bundle& solved, const Siting& siting, const Rate& rate) {
    camera.identity.parent.clear();
    for (const Property& property : camera.kind().properties) {
        if (property.part == Part::Transform)
            removeTracks(camera, Slot(property), 0);
    }
    camera.transform = {};
    for (const char* path : {"position.x", "position.y", "position.z", "orientation"}) {
        const Slot slot = *Slot::find(camera.kind(), path);
        std::vector<Key> keys;
        for (const auto& [frame, eye] : solved.eyes) {
            const glm::dvec4 value =
                slot.component()
                    ? glm::dvec4(siting(eye.position)[*slot.component()], 0, 0, 0)
                    : glm::round(toComponents(siting.turn * eye.orientation()) * 1e7) / 1e7;
            keys.push_back({rate.timeOf(frame), value, {Method::Linear}});
        }
        camera.setTrack(slot, {slot.trackType().value(), std::move(keys)});
    }
}

} // namespace

Result<> solveShot(Document& document, const ObjectId& tracker, const Task& task) {
    const Document before = document;
    const Result<TrackedShot> shot = TrackedShot::of(before, before.at(tracker));
    const Result<ImagePtr> picture = shot ? shot->pictureOn(0) : shot.error();
    if (!picture)
        return picture.error();
    const double scale = shot->scaleOf(**picture);
    const Rate rate = before.settings().frames();
    const std::vector<const Object*> tracks = tracksOf(before, *shot->tracker);
    Sightings seen(before.settings().frameCount());
    for (std::size_t frame = 0; frame < seen.size(); ++frame) {
        for (std::size_t i = 0; i < tracks.size(); ++i) {
            if (const auto place =
                    sightingOf(*tracks[i], rate, rate.timeOf(static_cast<std::int64_t>(frame))))
                seen[frame][i] = *place * scale;
        }
    }

    TrackerSettings settings = shot->tracker->stored<TrackerSettings>();
    const Kind& cameraKind = *task.kinds->findByRole(ObjectRole::Camera);
    const Slot fov = *Slot::find(cameraKind, "fov");
    if (settings.camera.empty())
        settings.camera =
            addObject(document, cameraKind, {"Solved camera", {}, cameraKind.defaults});
    const double guess =
        settings.knowsLens ? document.at(settings.camera).value(fov).as<double>() : Lens().fov;
    const Result<Bundle> solved = solveCamera(seen, scale / 2 / std::tan(glm::radians(guess / 2)),
                                              settings.knowsLens, task.goOn);
    const Result<Siting> siting = solved ? sitingOf(*solved, tracks, settings) : solved.error();
    if (!siting)
        return siting.error();

    const auto tidy = [](double number) {
        return std::clamp(std::round(number * 1e4) / 1e4, 1e-4, largestNumber);
    };
    document.modify(settings.camera, [&](Object& camera) {
        keyCamera(camera, *solved, *siting, rate);
        removeTracks(camera, fov, 0);
        camera.setValue(fov, fov.property().limited(
                                 tidy(2 * glm::degrees(std::atan(scale / 2 / solved->focal)))));
    });
    const std::map<std::size_t, double> errors = solved->errors();
    for (std::size_t i = 0; i < tracks.size(); ++i) {
        document.modify(tracks[i]->id, [&](Object& object) {
            auto& track = object.stored<TrackSettings>();
            track.isSolved = errors.contains(i);
            track.point = track.isSolved ? (*siting)(solved->points.at(i)) : glm::dvec3(0);
            track.error = track.isSolved ? tidy(errors.at(i)) : 0;
        });
    }
    settings.error = tidy(solved->error());
    document.modify(tracker, [&](Object& object) { object.settings = settings; });
    document.modify(sceneId,
                    [&](Object& scene) { scene.stored<SceneSettings>().camera = settings.camera; });
    return {};
}

} // namespace ember
