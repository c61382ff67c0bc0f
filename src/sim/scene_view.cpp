#include "sim/scene_view.h"

#include "algo/primitive.h"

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
            const bool isFlat =
                !object.surfaces.empty() && object.surfaces[0].mesh == unitMesh(Primitive::Plane);
            if (object.visible)
                (isFlat ? flat : solid).add(object.bounds());
        }
    }

    Bounds bounds() const { return solid.empty() ? flat : solid; }
};

} // namespace

std::optional<View> cameraView(const Document& document, Ticks time) {
    const Object* camera = document.follow(document.settings().camera);
    return camera ? presentWithoutState({document, *camera, time}).view() : std::nullopt;
}

Bounds contentBounds(const Frame& frame) {
    Content content;
    content.add(frame);
    return content.bounds();
}

std::optional<View> fittedView(Simulation& simulation, double aspect,
                               const std::function<bool()>& interrupted) {
    // Samples crowd towards the start, where a short burst would otherwise be missed.
    const double seconds = std::min(simulation.document().settings().duration, longestFitSeconds);
    Content content;
    for (int i = 0; i <= fitSamples; ++i) {
        const double share = static_cast<double>(i) / fitSamples;
        const auto frame = simulation.frameAt(toTicks(seconds * share * share), interrupted);
        if (!frame)
            return std::nullopt;
        content.add(*frame);
    }

    Bounds bounds = content.bounds();
    if (bounds.empty())
        bounds.add(glm::dvec3(0), 1);

    View view;
    view.orientation = fromEulerDegrees({fitPitchDegrees, 0, 0});
    const double distance = distanceToFit(bounds, view, aspect);
    view.position = bounds.centre() - view.forward() * distance;
    view.lens.near = distance / 200;
    view.lens.far = distance * 500;
    return view;
}

} // namespace ember
