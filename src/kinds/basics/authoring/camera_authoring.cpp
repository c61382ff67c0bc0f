#include "kinds/basics/authoring/basics_authoring.h"
#include "kinds/basics/basics.h"

namespace ember {
namespace {

/// The first metre of the view, with a triangle on top to show which way is up.
Outline frustumOutline(const Lens& lens, double aspect) {
    const glm::dvec3 half = glm::dvec3(aspect, 1, 0) * lens.halfHeightAt(1);
    const glm::dvec3 ahead(0, 0, -1);
    Outline lines(1);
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

class CameraAuthoring : public Authoring {
public:
    Outline guide(const Moment& moment, const FrameObject& shown) const override {
        return frustumOutline(shown.lens.value(), moment.document.settings().aspect());
    }
};

} // namespace

void registerCameraAuthoring(AuthoringRegistry& registry) {
    registry.add<CameraAuthoring>(cameraKind());
}

} // namespace ember
