#include "kinds/navigation/authoring/navigation_authoring.h"
#include "kinds/navigation/navigation.h"
#include "kinds/navigation/zone.h"

namespace ember::navigation {
namespace {

class ZoneAuthoring : public authoring::Authoring {
public:
    geometry::Polylines guide(const sim::EvalContext& context,
                              const sim::FrameObject& /*frameObject*/) const override {
        const auto zone = context.object.settingsAt<ZoneSettings>(context.time);
        geometry::Polylines lines = zone.shapeType == ZoneSettings::ShapeType::Sphere
                                        ? geometry::wireSphere(0.5)
                                        : geometry::wireBox(glm::dvec3(1));
        for (geometry::Polyline& line : lines) {
            for (glm::dvec3& point : line)
                point *= zone.extent;
        }
        return lines;
    }
};

} // namespace

void registerZoneAuthoring(authoring::AuthoringRegistry& registry) {
    registry.add<ZoneAuthoring>(zoneKind());
}

} // namespace ember::navigation
