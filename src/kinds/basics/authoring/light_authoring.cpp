#include "kinds/basics/authoring/basics_authoring.h"
#include "kinds/basics/basics.h"

namespace ember {
namespace {

class LightAuthoring : public Authoring {
public:
    Outline guide(const Moment& /*moment*/, const FrameObject& shown) const override {
        if (!shown.light.value().directional)
            return sphereOutline(0.15);
        Outline lines = arrowOutline({0, 0, -1.5});
        lines.push_back(circleOutline({0, 0, 1}, 0.25));
        return lines;
    }
};

} // namespace

void registerLightAuthoring(AuthoringRegistry& registry) {
    registry.add<LightAuthoring>(lightKind());
}

} // namespace ember
