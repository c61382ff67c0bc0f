#include "kinds/basics/basics.h"

#include "model/property_table.h"
#include "sim/behaviour.h"

namespace ember::basics {
namespace {

enum class Projection { Perspective, Orthographic };

struct Camera {
    Projection projection = Projection::Perspective;
    double fov = 45;
    double height = 10;
    double near = 0.05;
    double far = 5000;
};

bool isPerspective(const Camera& camera) {
    return camera.projection == Projection::Perspective;
}

bool isOrthographic(const Camera& camera) {
    return !isPerspective(camera);
}

class CameraBehaviour : public sim::Behaviour {
public:
    void present(const sim::EvalContext& context, sim::FrameObject& frameObject) const override {
        const auto camera = context.object.settingsAt<Camera>(context.time);
        frameObject.lens = sim::Lens{isOrthographic(camera), camera.fov, camera.height, camera.near,
                                     std::max(camera.far, camera.near * 1.01)};
    }
};

model::Properties cameraProperties() {
    using namespace model::table;
    return properties<Camera>({
        choice("projection", &Camera::projection, {"perspective", "orthographic"})
            .section("Camera")
            .appearanceOnly()
            .keywords("lens, isometric")
            .help("A perspective camera makes distant objects smaller. An orthographic one does "
                  "not, which suits 2D effects."),
        number("fov", &Camera::fov)
            .label("Field of view")
            .unit("°")
            .within(0.1, 179)
            .dragStep(0.2)
            .keyable()
            .appearanceOnly()
            .when(isPerspective)
            .keywords("focal length, zoom, lens")
            .help("The vertical angle of the view. A smaller angle zooms in."),
        number("height", &Camera::height)
            .label("View height")
            .unit("m")
            .atLeast(0.0001)
            .keyable()
            .appearanceOnly()
            .when(isOrthographic)
            .keywords("orthographic size, zoom")
            .help("The height of the orthographic view, from bottom to top."),
        number("near", &Camera::near)
            .label("Near clip")
            .unit("m")
            .atLeast(0.0001)
            .keyable()
            .appearanceOnly()
            .keywords("clipping plane, clip start")
            .help("The camera draws nothing that is closer than this distance."),
        number("far", &Camera::far)
            .label("Far clip")
            .unit("m")
            .atLeast(0.001)
            .dragStep(5)
            .keyable()
            .appearanceOnly()
            .keywords("clipping plane, clip end, draw distance")
            .help("The camera draws nothing that is further than this distance."),
    });
}

} // namespace

const model::Kind& cameraKind() {
    static const model::Kind kind =
        model::makeKind<Camera>("camera", "A viewpoint to render from. It looks along its −Z axis.",
                                cameraProperties())
            .withBehaviour<CameraBehaviour>()
            .withRoles({model::ObjectRole::Camera})
            .withTemplates({{"Camera", "camera", Camera{}, {0, 2.5, 8}, {-10, 0, 0}}});
    return kind;
}

} // namespace ember::basics
