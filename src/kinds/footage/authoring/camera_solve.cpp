#include "kinds/footage/authoring/tracking.h"

#include "algo/curves/spline.h"
#include "algo/matchmove/camera_solver.h"
#include "algo/matchmove/ground_plane.h"
#include "model/key_edits.h"
#include "model/object_edits.h"
#include "sim/behaviour.h"

#include <fmt/format.h>

namespace ember::footage {
namespace {

/// The similarity transform from the solver's space to the scene's.
struct SolverToScene {
    glm::dvec3 origin;
    glm::dquat rotation;
    double scale;

    glm::dvec3 operator()(const glm::dvec3& point) const {
        return glm::clamp(glm::round(rotation * (point - origin) * (scale * 1e5)) / 1e5 + 0.0,
                          -model::maxPropertyValue, model::maxPropertyValue);
    }
};

Result<SolverToScene> alignSolveToScene(const matchmove::Reconstruction& solved,
                                        const std::vector<const model::Object*>& tracks,
                                        const TrackerSettings& tracker) {
    const auto pointsWithFlag = [&](bool TrackSettings::*flag) {
        std::vector<glm::dvec3> points;
        for (const auto& [index, point] : solved.points) {
            if (!flag || tracks[index]->stored<TrackSettings>().*flag)
                points.push_back(point);
        }
        return points;
    };
    const matchmove::Reconstruction::CameraPose& cameraPose = solved.cameras.begin()->second;
    const glm::dmat3 axes = glm::mat3_cast(cameraPose.orientation());
    const std::vector<glm::dvec3> marked = pointsWithFlag(&TrackSettings::isOnGround);
    const std::optional<geometry::Ray> ground = matchmove::fitPlane(
        marked.empty()
            ? matchmove::findGroundInliers(pointsWithFlag(nullptr), {cameraPose.position, axes[1]})
            : marked,
        cameraPose.position);
    if (!ground)
        return Error{{},
                     {},
                     "the ground cannot be found; mark three solved tracks that are not in line as "
                     "on the ground"};
    const std::vector<glm::dvec3> scalePoints = pointsWithFlag(&TrackSettings::setsScale);
    if (!scalePoints.empty() && scalePoints.size() != 2)
        return Error{
            {},
            {},
            fmt::format("two solved tracks must set the scale, and not {}", scalePoints.size())};

    const glm::dvec3 up = ground->direction;
    const auto heightOf = [&](const glm::dvec3& point) {
        return glm::dot(point - ground->origin, up);
    };
    const std::vector<glm::dvec3> origins = pointsWithFlag(&TrackSettings::isOrigin);
    const glm::dvec3 origin = origins.empty() ? ground->origin : origins.front();
    const double scale =
        scalePoints.empty() ? tracker.cameraHeight / heightOf(cameraPose.position)
                            : tracker.scaleDistance / glm::distance(scalePoints[0], scalePoints[1]);
    if (!std::isfinite(scale))
        return Error{
            {}, {}, "the scale cannot be found; choose two tracks that are apart to set it"};
    return SolverToScene{origin - up * heightOf(origin),
                         glm::conjugate(curves::lookRotation(glm::cross(up, axes[0]), up)), scale};
}

void keyCamera(model::Object& camera, const matchmove::Reconstruction& solved,
               const SolverToScene& toScene, const Rate& rate) {
    camera.identity.parent.clear();
    for (const model::Property& property : camera.kind().properties) {
        if (property.part != model::ObjectPart::Transform)
            continue;
        model::removeTracks(camera, model::PropertyPath(property), 0);
        model::removeDrivers(camera, model::PropertyPath(property));
    }
    camera.transform = {};
    for (const char* path : {"position.x", "position.y", "position.z", "orientation"}) {
        const model::PropertyPath propertyPath = *model::PropertyPath::find(camera.kind(), path);
        std::vector<curves::Key> keys;
        for (const auto& [frame, cameraPose] : solved.cameras) {
            const glm::dvec4 value =
                propertyPath.component()
                    ? glm::dvec4(toScene(cameraPose.position)[*propertyPath.component()], 0, 0, 0)
                    : glm::round(
                          geometry::toComponents(toScene.rotation * cameraPose.orientation()) *
                          1e7) /
                          1e7;
            keys.push_back({rate.timeOf(frame), value, {curves::InterpolationMethod::Linear}});
        }
        camera.setTrack(propertyPath, {propertyPath.trackType().value(), std::move(keys)});
    }
}

} // namespace

Result<> solveShotCamera(model::Document& document, const model::ObjectId& tracker,
                         const authoring::OperationContext& context) {
    const model::Document before = document;
    const Result<TrackedShot> shot = TrackedShot::of(before, before.at(tracker));
    const Result<image::ImagePtr> image = shot ? shot->imageAtFrame(0) : shot.error();
    if (!image)
        return image.error();
    const double scale = shot->pixelsPerUnit(**image);
    const Rate rate = before.settings().frameRate();
    const std::vector<const model::Object*> tracks = tracksOf(before, *shot->tracker);
    matchmove::Observations observations(before.settings().frameCount());
    for (std::size_t frame = 0; frame < observations.size(); ++frame) {
        for (std::size_t i = 0; i < tracks.size(); ++i) {
            if (const auto position = trackPositionAt(
                    *tracks[i], rate, rate.timeOf(static_cast<std::int64_t>(frame))))
                observations[frame][i] = *position * scale;
        }
    }

    TrackerSettings settings = shot->tracker->stored<TrackerSettings>();
    const model::Kind& cameraKind = *context.kinds->findByRole(model::ObjectRole::Camera);
    const model::PropertyPath fov = *model::PropertyPath::find(cameraKind, "fov");
    if (settings.camera.empty())
        settings.camera =
            model::addObject(document, cameraKind, {"Solved camera", {}, cameraKind.defaults});
    const double guess =
        settings.isLensKnown
            ? sim::presentWithoutState({document, document.at(settings.camera), 0}).lens.value().fov
            : sim::Lens().fov;
    const Result<matchmove::Reconstruction> solved =
        matchmove::solveCamera(observations, scale / 2 / std::tan(glm::radians(guess / 2)),
                               settings.isLensKnown, context.onProgress);
    const Result<SolverToScene> toScene =
        solved ? alignSolveToScene(*solved, tracks, settings) : solved.error();
    if (!toScene)
        return toScene.error();

    const auto roundValue = [](double number) {
        return std::clamp(std::round(number * 1e4) / 1e4, 1e-4, model::maxPropertyValue);
    };
    document.modify(settings.camera, [&](model::Object& camera) {
        keyCamera(camera, *solved, *toScene, rate);
        model::removeTracks(camera, fov, 0);
        model::removeDrivers(camera, fov);
        camera.setValue(*model::PropertyPath::find(cameraKind, "lens_unit"), "degrees");
        camera.setValue(fov, fov.property().clamped(roundValue(
                                 2 * glm::degrees(std::atan(scale / 2 / solved->focalLength)))));
    });
    const std::map<std::size_t, double> errors = solved->trackErrors();
    for (std::size_t i = 0; i < tracks.size(); ++i) {
        document.modify(tracks[i]->id, [&](model::Object& object) {
            auto& track = object.stored<TrackSettings>();
            track.isSolved = errors.contains(i);
            track.solvedPosition =
                track.isSolved ? (*toScene)(solved->points.at(i)) : glm::dvec3(0);
            track.reprojectionError = track.isSolved ? roundValue(errors.at(i)) : 0;
        });
    }
    settings.reprojectionError = roundValue(solved->rmsError());
    document.modify(tracker, [&](model::Object& object) { object.settings = settings; });
    document.modify(model::sceneId, [&](model::Object& scene) {
        scene.stored<model::SceneSettings>().camera = settings.camera;
    });
    return {};
}

} // namespace ember::footage
