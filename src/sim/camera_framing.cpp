#include "sim/camera_framing.h"

#include "algo/curves/spline.h"
#include "algo/geometry/primitive.h"

namespace ember::sim {
namespace {

constexpr int fitSamples = 12;
constexpr double maxFitSeconds = 60;
constexpr double fitPitchDegrees = -15;

struct ContentBoundsBuilder {
    geometry::Bounds foreground;
    geometry::Bounds backdrops;

    void add(const Frame& frame) {
        for (const FrameObject& object : frame.objects) {
            if (object.visible)
                (isBackdrop(object) ? backdrops : foreground).add(object.bounds());
        }
    }

    geometry::Bounds bounds() const { return foreground.empty() ? backdrops : foreground; }
};

} // namespace

const model::ObjectId& activeCameraOf(const model::Document& document, Ticks time) {
    return document.settings().cameraAt(document.loop() ? document.loop()->wrap(time) : time);
}

std::optional<View> cameraView(const model::Document& document, Ticks time) {
    const model::Object* camera = document.findReferenced(activeCameraOf(document, time));
    return camera ? presentWithoutState({document, *camera, time}).view() : std::nullopt;
}

bool isBackdrop(const FrameObject& object) {
    return !object.surfaces.empty() &&
           object.surfaces[0].mesh == geometry::unitMesh(geometry::Primitive::Plane);
}

View fitViewToBounds(geometry::Bounds bounds, const std::optional<View>& reference, double aspect) {
    if (bounds.empty())
        bounds.add(glm::dvec3(0), 1);

    View view =
        reference.value_or(View{{}, geometry::fromEulerDegrees({fitPitchDegrees, 0, 0}), {}});
    // Moving back from an upward view would put the camera under the floor.
    if (const glm::dvec3 forward = view.forward(); forward.y > 0)
        view.orientation = curves::lookRotation(
            geometry::normalizeOr(geometry::horizontalPart(forward), {0, 0, -1}), {0, 1, 0});
    view.lens.height = 2 * bounds.radius() / std::min(aspect, 1.0) + 1e-6;
    const double distance =
        view.lens.orthographic ? 2 * view.lens.height : distanceToFit(bounds, view, aspect);
    view.position = bounds.centre() - view.forward() * distance;
    view.lens.nearClip = distance / 200;
    view.lens.farClip = distance * 500;
    view.lens.aperture = 0;
    return view;
}

geometry::Bounds contentBounds(const Frame& frame) {
    ContentBoundsBuilder content;
    content.add(frame);
    return content.bounds();
}

std::optional<View> fitViewToScene(SeekableSimulation& simulation, double aspect,
                                   const std::function<bool()>& interrupted) {
    // Samples are denser near the start, where a short burst would otherwise be missed.
    const double seconds = std::min(simulation.document().settings().duration, maxFitSeconds);
    ContentBoundsBuilder content;
    for (int i = 0; i <= fitSamples; ++i) {
        const double fraction = static_cast<double>(i) / fitSamples;
        const auto frame = simulation.frameAt(toTicks(seconds * fraction * fraction), interrupted);
        if (!frame)
            return std::nullopt;
        content.add(*frame);
    }

    return fitViewToBounds(content.bounds(), std::nullopt, aspect);
}

} // namespace ember::sim
