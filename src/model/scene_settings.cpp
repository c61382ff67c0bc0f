#include "model/scene_settings.h"

#include "model/property_table.h"

namespace ember {
namespace {

bool blooms(const SceneSettings& scene) {
    return scene.bloom > 0;
}

bool isInInspector(const SceneSettings& /*scene*/) {
    return false;
}

} // namespace

std::int64_t SceneSettings::frameCount() const {
    // A duration rounded to a few decimals must not gain a frame.
    constexpr double slack = 0.01;
    return std::max<std::int64_t>(1,
                                  std::llround(std::ceil(duration * frames().perSecond() - slack)));
}

const Kind& sceneKind() {
    using namespace table;
    using Scene = SceneSettings;
    static const Kind kind = makeKind<Scene>(
        "scene", "Settings of the whole scene.",
        properties<Scene>({
            number("fps", &Scene::fps)
                .section("Time")
                .label("Frame rate")
                .unit("fps")
                .within(1, 1000)
                .dragStep(0.2)
                .lookOnly()
                .help("Frames per second. 23.976, 29.97 and 59.94 are the exact video rates."),
            number("duration", &Scene::duration)
                .unit("s")
                .within(0.001, longestSeconds)
                .isTime()
                .lookOnly()
                .help("How long the scene plays."),
            number("step_rate", &Scene::stepRate)
                .section("Simulation")
                .unit("/s")
                .within(1, 2000)
                .dragStep(0.5)
                .help("Simulation steps per second, whatever the frame rate."),
            seed("seed", &Scene::seed).help("Change it for another take of everything random."),
            reference("camera", &Scene::camera, ObjectRole::Camera)
                .section("Picture")
                .lookOnly()
                .help("The camera to render through. With none, a view that fits the content."),
            color("background", &Scene::background).lookOnly().help("What is behind everything."),
            integer("width", &Scene::width)
                .unit("px")
                .within(1, largestImageSide)
                .dragStep(2)
                .lookOnly()
                .help("Width of rendered frames."),
            integer("height", &Scene::height)
                .unit("px")
                .within(1, largestImageSide)
                .dragStep(2)
                .lookOnly()
                .help("Height of rendered frames."),
            number("studio_light", &Finish::studioLight)
                .in<Scene>()
                .section("Light and glow")
                .within(0, 10)
                .dragStep(0.005)
                .lookOnly()
                .help(
                    "The strength of the built-in lighting. Lower it to let your own lights show."),
            number("exposure", &Finish::exposure)
                .in<Scene>()
                .unit("stops")
                .within(-10, 10)
                .lookOnly()
                .help("Each stop doubles the light."),
            number("bloom", &Finish::bloom)
                .in<Scene>()
                .within(0, 10)
                .dragStep(0.005)
                .lookOnly()
                .help("How much of the light above the threshold also spreads as a glow."),
            number("bloom_threshold", &Finish::bloomThreshold)
                .in<Scene>()
                .label("Threshold")
                .within(0, 100)
                .lookOnly()
                .when(blooms)
                .help("Only light brighter than this glows; 1 is white."),
            number("bloom_spread", &Finish::bloomSpread)
                .in<Scene>()
                .label("Spread")
                .within(0, 1)
                .dragStep(0.005)
                .lookOnly()
                .when(blooms)
                .help("From a tight halo at 0 to a wide haze at 1."),
            choice("tone_map", &Finish::toneMap, {"none", "filmic", "soft"})
                .in<Scene>()
                .lookOnly()
                .help("How light beyond white is brought in. Filmic adds contrast; soft does not."),
            soundFile("audio", &Scene::audio)
                .section("Audio")
                .label("File")
                .lookOnly()
                .help("A sound to play and draw in the timeline: WAV, AIFF, FLAC, Ogg or MP3."),
            number("audio_start", &Scene::audioStart)
                .label("Start")
                .unit("s")
                .within(-longestSeconds, longestSeconds)
                .isTime()
                .lookOnly()
                .help("When the sound begins."),
            number("audio_volume", &Scene::audioVolume)
                .label("Volume")
                .within(0, 4)
                .lookOnly()
                .help("1 is as recorded."),
            number("preview_start", &Scene::previewStart)
                .section("Timeline")
                .unit("s")
                .within(0, longestSeconds)
                .isTime()
                .lookOnly()
                .help("Where playing starts in the editor. Exports ignore it."),
            number("preview_end", &Scene::previewEnd)
                .unit("s")
                .within(0, longestSeconds)
                .isTime()
                .lookOnly()
                .help("Where playing ends. Unless it is after the start, the whole scene plays."),
            list("markers", &Scene::markers, "marker",
                 {
                     number("time", &Marker::time)
                         .unit("s")
                         .within(0, longestSeconds)
                         .isTime()
                         .help("Where it stands."),
                     text("name", &Marker::name).help("What it marks."),
                 })
                .lookOnly()
                .help("Named moments in the timeline."),
            list("exports", &Scene::exports, "export", exportLines())
                .lookOnly()
                .when(isInInspector)
                .help("Export presets, saved from the Export window and run with --preset."),
        }),
        {});
    return kind;
}

} // namespace ember
