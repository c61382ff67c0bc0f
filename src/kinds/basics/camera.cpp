#include "kinds/basics/basics.h"

#include "core/portable_math.h"
#include "model/property_table.h"
#include "sim/behaviour.h"

namespace ember::basics {
namespace {

enum class Projection { Perspective, Orthographic };

enum class LensUnit { Degrees, Millimetres };

/// That of a full-frame sensor, in millimetres.
constexpr double sensorHeight = 24;

struct Camera {
    Projection projection = Projection::Perspective;
    double fov = 45;
    double height = 10;
    double nearClip = 0.05;
    double farClip = 5000;
    LensUnit lensUnit = LensUnit::Degrees;
    double focalLength = 35;
    bool hasDepthOfField = false;
    double fStop = 1.4;
    double focusDistance = 8;
    model::ObjectId focusObject{};
};

bool isPerspective(const Camera& camera) {
    return camera.projection == Projection::Perspective;
}

bool isOrthographic(const Camera& camera) {
    return !isPerspective(camera);
}

template <LensUnit Unit>
bool hasLensIn(const Camera& camera) {
    return isPerspective(camera) && camera.lensUnit == Unit;
}

bool blursByDepth(const Camera& camera) {
    return isPerspective(camera) && camera.hasDepthOfField;
}

bool focusesByDistance(const Camera& camera) {
    return blursByDepth(camera) && camera.focusObject.empty();
}

/// A thin lens that is focused at s blurs as a pinhole's view would through s / (s − f) times its
/// real aperture, which is f / N.
void addDepthOfField(const Camera& camera, const sim::EvalContext& context, const sim::Pose& pose,
                     sim::Lens& lens) {
    const double focalLength = sensorHeight / 2000 / lens.halfHeightAt(1);
    const model::Object* target = context.document.findReferenced(camera.focusObject);
    const double distance =
        target ? sim::View{pose.position(), pose.orientation, lens}.depthOf(
                     sim::worldPose(context.document, *target, context.time).position())
               : camera.focusDistance;
    lens.focusDistance = std::max(distance, 2 * focalLength);
    lens.aperture =
        focalLength / camera.fStop * lens.focusDistance / (lens.focusDistance - focalLength);
}

class CameraBehaviour : public sim::Behaviour {
public:
    void present(const sim::EvalContext& context, sim::FrameObject& frameObject) const override {
        const auto camera = context.object.settingsAt<Camera>(context.time);
        sim::Lens lens{isOrthographic(camera), camera.fov, camera.height, camera.nearClip,
                       std::max(camera.farClip, camera.nearClip * 1.01)};
        if (camera.lensUnit == LensUnit::Millimetres)
            lens.fov = glm::degrees(2 * portable::atan2(sensorHeight / 2, camera.focalLength));
        if (blursByDepth(camera))
            addDepthOfField(camera, context, frameObject.pose, lens);
        frameObject.lens = lens;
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
        choice("lens_unit", &Camera::lensUnit, {"degrees", "millimetres"})
            .appearanceOnly()
            .when(isPerspective)
            .keywords("focal length, mm")
            .help("Whether the lens is set by its field of view or by its focal length."),
        number("focal_length", &Camera::focalLength)
            .unit("mm")
            .within(1, 5000)
            .dragStep(0.2)
            .keyable()
            .appearanceOnly()
            .when(hasLensIn<LensUnit::Millimetres>)
            .keywords("zoom, lens")
            .help("For a full-frame sensor, 24 mm high. A longer lens zooms in."),
        number("fov", &Camera::fov)
            .label("Field of view")
            .unit("°")
            .within(0.1, 179)
            .dragStep(0.2)
            .keyable()
            .appearanceOnly()
            .when(hasLensIn<LensUnit::Degrees>)
            .keywords("zoom, lens")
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
        number("near", &Camera::nearClip)
            .label("Near clip")
            .unit("m")
            .atLeast(0.0001)
            .keyable()
            .appearanceOnly()
            .keywords("clipping plane, clip start")
            .help("The camera draws nothing that is closer than this distance."),
        number("far", &Camera::farClip)
            .label("Far clip")
            .unit("m")
            .atLeast(0.001)
            .dragStep(5)
            .keyable()
            .appearanceOnly()
            .keywords("clipping plane, clip end, draw distance")
            .help("The camera draws nothing that is further than this distance."),
        flag("depth_of_field", &Camera::hasDepthOfField)
            .section("Depth of field")
            .appearanceOnly()
            .when(isPerspective)
            .keywords("DoF, bokeh, blur, defocus")
            .help("Blurs whatever is out of focus, as a real lens does."),
        number("f_stop", &Camera::fStop)
            .label("F-stop")
            .within(0.01, 128)
            .dragStep(0.01)
            .keyable()
            .appearanceOnly()
            .when(blursByDepth)
            .keywords("aperture, f-number")
            .help("A smaller number is a wider aperture, which blurs more."),
        reference("focus_object", &Camera::focusObject)
            .appearanceOnly()
            .when(blursByDepth)
            .keywords("autofocus, follow focus")
            .help("Keeps this object's origin in focus."),
        number("focus_distance", &Camera::focusDistance)
            .unit("m")
            .atLeast(0.001)
            .dragStep(0.02)
            .keyable()
            .appearanceOnly()
            .when(focusesByDistance)
            .keywords("focus pull, rack focus")
            .help("The depth that is sharp. Key it for a focus pull."),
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
