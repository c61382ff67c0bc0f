#include "model/scene_settings.h"

#include "model/environment_properties.h"
#include "model/pixel_art_properties.h"
#include "model/property_table.h"

namespace ember::model {
namespace {

bool sceneHasBloom(const SceneSettings& scene) {
    return scene.bloom > 0;
}

bool neverShown(const SceneSettings& /*scene*/) {
    return false;
}

bool usesDefaultLighting(const SceneSettings& scene) {
    return scene.environment.source.empty();
}

bool sceneHasOcclusion(const SceneSettings& scene) {
    return scene.ambientOcclusion > 0;
}

table::PropertyTable<SceneSettings> timeAndOutputTable() {
    using namespace table;
    using Scene = SceneSettings;
    return {
        number("fps", &Scene::fps)
            .section("Time")
            .label("Frame rate")
            .unit("fps")
            .within(1, 1000)
            .dragStep(0.2)
            .appearanceOnly()
            .keywords("fps")
            .help("The number of frames per second. 23.976, 29.97 and 59.94 select the exact "
                  "video rates."),
        number("duration", &Scene::duration)
            .unit("s")
            .within(0.001, maxSceneSeconds)
            .isTime()
            .appearanceOnly()
            .keywords("length, end time")
            .help("How long the scene plays."),
        number("step_rate", &Scene::stepRate)
            .section("Simulation")
            .unit("/s")
            .within(1, 2000)
            .dragStep(0.5)
            .keywords("time step, substeps, tick rate")
            .help("The number of simulation steps per second, independent of the frame rate. "
                  "Higher is more accurate and slower."),
        seed("seed", &Scene::seed)
            .keywords("random")
            .help("The seed of everything random in the scene. Change it for another variation."),
        reference("camera", &Scene::camera, ObjectRole::Camera)
            .section("Output")
            .appearanceOnly()
            .help("The camera to render through. With none, a view that fits the content is "
                  "used."),
        list("cuts", &Scene::cuts, "cut",
             {
                 number("time", &Cut::time)
                     .unit("s")
                     .within(0, maxSceneSeconds)
                     .isTime()
                     .help("When the cut is."),
                 reference("camera", &Cut::camera, ObjectRole::Camera)
                     .help("The camera to render through from then on."),
             })
            .appearanceOnly()
            .keywords("shots, camera switch, edit")
            .help("Changes of camera. They have a lane on the timeline."),
        color("background", &Scene::background)
            .keyable()
            .appearanceOnly()
            .keywords("clear colour, world, sky")
            .help("The colour behind everything in the scene."),
        integer("width", &Scene::width)
            .unit("px")
            .within(1, maxImageSide)
            .dragStep(2)
            .appearanceOnly()
            .keywords("resolution")
            .help("The width of rendered frames."),
        integer("height", &Scene::height)
            .unit("px")
            .within(1, maxImageSide)
            .dragStep(2)
            .appearanceOnly()
            .keywords("resolution")
            .help("The height of rendered frames."),
    };
}

table::PropertyTable<SceneSettings> imageTable() {
    using namespace table;
    using Scene = SceneSettings;
    return {
        number("studio_light", &PostProcess::studioLight)
            .in<Scene>()
            .keyable()
            .section("Lighting and bloom")
            .within(0, 10)
            .dragStep(0.005)
            .appearanceOnly()
            .label("Default lighting")
            .when(usesDefaultLighting)
            .keywords("studio light, ambient")
            .help("The strength of the built-in lighting. Lower it to let your own lights show."),
        number("ambient_occlusion", &PostProcess::ambientOcclusion)
            .in<Scene>()
            .keyable()
            .within(0, 4)
            .dragStep(0.005)
            .appearanceOnly()
            .keywords("AO, SSAO, contact shadows")
            .help("Darkens the environment's or the default light in creases and under objects. 0 "
                  "turns it off."),
        number("occlusion_radius", &PostProcess::occlusionRadius)
            .in<Scene>()
            .keyable()
            .unit("m")
            .within(0.001, 1000)
            .appearanceOnly()
            .when(sceneHasOcclusion)
            .keywords("AO distance")
            .help("How near a surface must be to darken another."),
        number("exposure", &PostProcess::exposure)
            .in<Scene>()
            .keyable()
            .unit("stops")
            .within(-10, 10)
            .appearanceOnly()
            .keywords("brightness, EV")
            .help("Brightens or darkens the whole image. Each stop doubles the light."),
        number("bloom", &PostProcess::bloom)
            .in<Scene>()
            .keyable()
            .within(0, 10)
            .dragStep(0.005)
            .appearanceOnly()
            .keywords("glow")
            .help("How much of the light above the threshold spreads as a glow. 0 turns bloom "
                  "off."),
        number("bloom_threshold", &PostProcess::bloomThreshold)
            .in<Scene>()
            .keyable()
            .label("Bloom threshold")
            .within(0, 100)
            .appearanceOnly()
            .when(sceneHasBloom)
            .keywords("glow")
            .help("Only light brighter than this blooms; 1 is white."),
        number("bloom_spread", &PostProcess::bloomSpread)
            .in<Scene>()
            .keyable()
            .label("Bloom spread")
            .within(0, 1)
            .dragStep(0.005)
            .appearanceOnly()
            .when(sceneHasBloom)
            .keywords("radius, scatter")
            .help("How far the bloom spreads, from a tight halo at 0 to a wide glow at 1."),
        choice("tone_map", &PostProcess::toneMap, {"none", "filmic", "soft"})
            .in<Scene>()
            .keyable()
            .appearanceOnly()
            .label("Tone mapping")
            .keywords("tone map, HDR, view transform")
            .help("How light brighter than white is compressed for display. Filmic adds "
                  "contrast; Soft does not."),
    };
}

table::PropertyTable<SceneSettings> audioAndTimelineTable() {
    using namespace table;
    using Scene = SceneSettings;
    return {
        soundFile("audio", &Scene::audio)
            .section("Audio")
            .label("File")
            .appearanceOnly()
            .keywords("music, soundtrack")
            .help("A sound to play and to draw in the timeline: WAV, AIFF, FLAC, Ogg or MP3."),
        number("audio_start", &Scene::audioStart)
            .label("Start")
            .unit("s")
            .within(-maxSceneSeconds, maxSceneSeconds)
            .isTime()
            .appearanceOnly()
            .keywords("offset, delay")
            .help("The scene time at which the sound begins."),
        number("audio_volume", &Scene::audioVolume)
            .label("Volume")
            .within(0, 4)
            .appearanceOnly()
            .keywords("gain")
            .help("The loudness of the sound; 1 is as recorded."),
        number("preview_start", &Scene::previewStart)
            .section("Timeline")
            .unit("s")
            .within(0, maxSceneSeconds)
            .isTime()
            .appearanceOnly()
            .keywords("work area, in point")
            .help("The time at which playback starts in the editor. Exports ignore it."),
        number("preview_end", &Scene::previewEnd)
            .unit("s")
            .within(0, maxSceneSeconds)
            .isTime()
            .appearanceOnly()
            .keywords("work area, out point")
            .help("The time at which playback ends in the editor. Unless it is after the "
                  "preview start, the whole scene plays."),
        list(
            "markers", &Scene::markers, "marker",
            {
                number("time", &Marker::time)
                    .unit("s")
                    .within(0, maxSceneSeconds)
                    .isTime()
                    .help("The marker's time on the timeline."),
                text("name", &Marker::name).help("The marker's name, which emitters can refer to."),
            })
            .appearanceOnly()
            .help("Named times on the timeline."),
        parametersProperty(&Scene::parameters)
            .help("Named numbers, colours and triggers that drivers read, and that instances "
                  "of this scene can set."),
        list("exports", &Scene::exports, "export", exportTable())
            .appearanceOnly()
            .when(neverShown)
            .help("Export presets, saved from the Export window and run with --preset."),
    };
}

table::PropertyTable<PostProcess> gradeTable() {
    using namespace table;
    using Own = ColorGrade;
    PropertyTable<Own> own{
        number("fade", &Own::fade)
            .section("Grade and fade")
            .within(0, 1)
            .dragStep(0.005)
            .keywords("fade in, fade out, dip to black")
            .help("Fades the whole image to the fade colour."),
        color("fade_color", &Own::fadeColor)
            .label("Fade colour")
            .help("The colour of a full fade. It may be transparent."),
        number("vignette", &Own::vignette)
            .within(0, 1)
            .dragStep(0.005)
            .help("Darkens the corners of the frame."),
        number("temperature", &Own::temperature)
            .within(-1, 1)
            .dragStep(0.005)
            .keywords("white balance, warm, cool, colour grade")
            .help("Makes the image warmer above 0, and cooler below."),
        number("contrast", &Own::contrast)
            .within(0.1, 4)
            .dragStep(0.005)
            .keywords("colour grade")
            .help("Spreads the brightness about middle grey."),
        number("saturation", &Own::saturation)
            .within(0, 4)
            .dragStep(0.005)
            .keywords("colour grade, black and white")
            .help("At 0 the image is grey, and above 1 more colourful."),
    };
    for (PropertyBuilder<Own>& line : own)
        line.keyable().appearanceOnly();
    PropertyTable<PostProcess> lines;
    appendProperties(lines, &PostProcess::grade, own);
    return lines;
}

Properties sceneProperties() {
    table::PropertyTable<SceneSettings> lines = timeAndOutputTable();
    table::appendProperties(lines, &SceneSettings::environment, environmentTable());
    std::ranges::copy(imageTable(), std::back_inserter(lines));
    for (const table::PropertyBuilder<PostProcess>& line : gradeTable())
        lines.push_back(line.in<SceneSettings>());
    lines.push_back(pixelArtProperty());
    std::ranges::copy(audioAndTimelineTable(), std::back_inserter(lines));
    return table::properties(lines);
}

} // namespace

Ticks SceneSettings::timeOf(const Cut& cut) const {
    const Ticks nearestFrame = frameRate().snap(toTicks(cut.time));
    return std::abs(toSeconds(nearestFrame) - cut.time) * fps < 0.01 ? nearestFrame
                                                                     : toTicks(cut.time);
}

const ObjectId& SceneSettings::cameraAt(Ticks time) const {
    const Cut* latest = nullptr;
    const Cut* first = nullptr;
    for (const Cut& cut : cuts) {
        if (cut.camera.empty())
            continue;
        if (timeOf(cut) <= time && (!latest || cut.time >= latest->time))
            latest = &cut;
        if (!first || cut.time < first->time)
            first = &cut;
    }
    if (latest)
        return latest->camera;
    return camera.empty() && first ? first->camera : camera;
}

std::set<ObjectId> SceneSettings::cameras() const {
    std::set<ObjectId> all{camera};
    for (const Cut& cut : cuts)
        all.insert(cut.camera);
    all.erase(ObjectId());
    return all;
}

std::int64_t SceneSettings::frameCount() const {
    // A duration rounded to a few decimals must not gain a frame.
    constexpr double tolerance = 0.01;
    return std::max<std::int64_t>(
        1, std::llround(std::ceil(duration * frameRate().perSecond() - tolerance)));
}

const Kind& sceneKind() {
    static const Kind kind =
        makeKind<SceneSettings>("scene", "Settings of the whole scene.", sceneProperties(), {});
    return kind;
}

} // namespace ember::model
