#include "model/scene_settings.h"

#include "model/property_table.h"

namespace ember {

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
                .lookOnly()
                .help("How long the scene plays."),
            number("step_rate", &Scene::stepRate)
                .section("Simulation")
                .unit("/s")
                .within(1, 2000)
                .dragStep(0.5)
                .help("Simulation steps per second, whatever the frame rate."),
            integer("seed", &Scene::seed)
                .within(0, 4'294'967'295)
                .help("Change it for another take of everything random."),
            reference("camera", &Scene::camera, {"camera"})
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
        }),
        {});
    return kind;
}

} // namespace ember
