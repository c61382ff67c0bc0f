#include "kinds/basics/authoring/basics_authoring.h"
#include "kinds/basics/basics.h"

namespace ember::basics {
namespace {

class LightAuthoring : public authoring::Authoring {
public:
    geometry::Polylines guide(const sim::EvalContext& /*context*/,
                              const sim::FrameObject& frameObject) const override {
        if (!frameObject.light.value().directional)
            return geometry::wireSphere(0.15);
        geometry::Polylines lines = geometry::wireArrow({0, 0, -1.5});
        lines.push_back(geometry::circlePolyline({0, 0, 1}, 0.25));
        return lines;
    }
};

} // namespace

void registerLightAuthoring(authoring::AuthoringRegistry& registry) {
    registry.add<LightAuthoring>(lightKind());
}

} // namespace ember::basics
