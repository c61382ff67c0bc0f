#include "kinds/navigation/authoring/navigation_authoring.h"
#include "kinds/navigation/navigation.h"
#include "kinds/navigation/zone.h"

namespace ember {
namespace {

class ZoneAuthoring : public Authoring {
public:
    Outline guide(const Moment& moment, const FrameObject& /*shown*/) const override {
        const auto zone = moment.object.settingsAt<ZoneSettings>(moment.time);
        Outline lines =
            zone.form == ZoneSettings::Form::Ball ? sphereOutline(0.5) : boxOutline(glm::dvec3(1));
        for (Polyline& line : lines) {
            for (glm::dvec3& point : line)
                point *= zone.extent;
        }
        return lines;
    }
};

} // namespace

void registerZoneAuthoring(AuthoringRegistry& registry) {
    registry.add<ZoneAuthoring>(zoneKind());
}

} // namespace ember
