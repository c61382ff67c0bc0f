#include "kinds/basics/authoring/basics_authoring.h"
#include "kinds/basics/basics.h"

namespace ember::basics {
namespace {

/// The first metre of the view, with a triangle on top to show which way is up.
geometry::Polylines frustumWireframe(const sim::Lens& lens, double aspect) {
    const glm::dvec3 half = glm::dvec3(aspect, 1, 0) * lens.halfHeightAt(1);
    const glm::dvec3 ahead(0, 0, -1);
    geometry::Polylines lines(1);
    for (const glm::dvec3 side :
         {glm::dvec3(1, 1, 0), {-1, 1, 0}, {-1, -1, 0}, {1, -1, 0}, {1, 1, 0}}) {
        lines[0].push_back(ahead + half * side);
        lines.push_back({lens.orthographic ? half * side : glm::dvec3(0), ahead + half * side});
    }
    lines.push_back({ahead + half * glm::dvec3(-0.4, 1.1, 0), ahead + half * glm::dvec3(0, 1.6, 0),
                     ahead + half * glm::dvec3(0.4, 1.1, 0),
                     ahead + half * glm::dvec3(-0.4, 1.1, 0)});
    return lines;
}

class CameraAuthoring : public authoring::Authoring {
public:
    geometry::Polylines guide(const sim::EvalContext& context,
                              const sim::FrameObject& frameObject) const override {
        return frustumWireframe(frameObject.lens.value(), context.document.settings().aspect());
    }
};

} // namespace

void registerCameraAuthoring(authoring::AuthoringRegistry& registry) {
    registry.add<CameraAuthoring>(cameraKind());
}

} // namespace ember::basics
