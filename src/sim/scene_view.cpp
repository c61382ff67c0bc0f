#include "sim/scene_view.h"

#include "algo/curves/spline.h"
#include "algo/geometry/primitive.h"

namespace ember {
namespace {

constexpr int fitSamples = 12;
constexpr double longestFitSeconds = 60;
constexpr double fitPitchDegrees = -15;

struct Content {
    Bounds solid;
    Bounds flat;

    void add(const Frame& frame) {
        for (const FrameObject& object : frame.objects) {
            if (object.visible)
                (isBackdrop(object) ? flat : solid).add(object.bounds());
        }
    }

    Bounds bounds() const { return solid.empty() ? flat : solid; }
};

} // namespace

std::optional<View> cameraView(const Document& document, Ticks time) {
    const Object* camera = document.follow(document.settings().camera);
    return camera ? presentWithoutState({document, *camera, time}).view() : std::nullopt;
}

bool isBackdrop(const FrameObject& object) {
    return !object.surfaces.empty() && object.surfaces[0].mesh == unitMesh(Primitive::Plane);
}

View viewOf(Bounds bounds, const std::optional<View>& like, double aspect) {
    if (bounds.empty())
        bounds.add(glm::dvec3(0), 1);

    View view = like.value_or(View{{}, fromEulerDegrees({fitPitchDegrees, 0, 0}), {}});
    // Moving back from an upward view would put the camera under the floor.
    if (const glm::dvec3 ahead = view.forward(); ahead.y > 0)
        view.orientation = facing(directionOf(levelled(ahead), {0, 0, -1}), {0, 1, 0});
    view.lens.height = 2 * bounds.radius() / std::min(aspect, 1.0) + 1e-6;
    const double distance =
        view.lens.orthographic ? 2 * view.lens.height : distanceToFit(bounds, view, aspect);
    view.position = bounds.centre() - view.forward() * distance;
    view.lens.near = distance / 200;
    view.lens.far = distance * 500;
    return view;
}

Bounds contentBounds(const Frame& frame) {
    Content content;
    content.add(frame);
    return content.bounds();
}

std::optional<View> fittedView(Simulation& simulation, double aspect,
                               const std::function<bool()>& interrupted) {
    // Samples are denser near the start, where a short burst would otherwise be missed.
    const double seconds = std::min(simulation.document().settings().duration, longestFitSeconds);
    Content content;
    for (int i = 0; i <= fitSamples; ++i) {
        const double share = static_cast<double>(i) / fitSamples;
        const auto frame = simulation.frameAt(toTicks(seconds * share * share), interrupted);
        if (!frame)
            return std::nullopt;
        content.add(*frame);
    }

    return viewOf(content.bounds(), std::nullopt, aspect);
}

} // namespace ember
