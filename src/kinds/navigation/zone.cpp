#include "kinds/navigation/navigation.h"

#include "kinds/navigation/zone.h"
#include "model/property_table.h"
#include "sim/capabilities.h"

#include <glm/gtc/matrix_transform.hpp>

namespace ember::navigation {
namespace {

class ZoneBehaviour : public sim::Behaviour, public sim::InfluenceProvider {
public:
    bool provides(const model::Object& /*object*/, sim::InfluenceType influence) const override {
        return influence == sim::InfluenceType::Zone;
    }

    void addInfluences(const model::Document& document, const model::Object& object,
                       Interval interval, sim::Influences& influences) const override {
        const auto zone = object.settingsAt<ZoneSettings>(interval.end);
        const glm::dmat4 transform = sim::worldPose(document, object, interval.end).matrix;
        if (const auto region =
                geometry::Region::make(glm::scale(transform, zone.extent),
                                       zone.shapeType == ZoneSettings::ShapeType::Sphere))
            influences.zones.push_back({*region, zone.cost, zone.isBlocked});
    }
};

model::Properties zoneProperties() {
    using namespace model::table;
    return properties<ZoneSettings>({
        choice("shape", &ZoneSettings::shapeType, {"box", "ball"})
            .section("Zone")
            .optionLabels({{"ball", "Sphere"}})
            .keywords("ball")
            .help("The shape of the zone's volume."),
        vector("extent", &ZoneSettings::extent)
            .label("Size")
            .unit("m")
            .atLeast(0.001)
            .keyable()
            .keywords("extent, dimensions")
            .help("The full size of the zone along each axis. To affect paths, the zone must reach "
                  "into the ground."),
        number("cost", &ZoneSettings::cost)
            .label("Path cost")
            .within(0.01, 1000)
            .keyable()
            .keywords("area cost, weight")
            .help("The cost of a metre of path through the zone, where open ground costs 1. Agents "
                  "prefer cheaper paths."),
        flag("barred", &ZoneSettings::isBlocked)
            .label("Not walkable")
            .keyable()
            .keywords("barred, blocked, obstacle, exclude")
            .help("Keeps all paths out of the zone."),
    });
}

} // namespace

const model::Kind& zoneKind() {
    static const model::Kind kind =
        model::makeKind<ZoneSettings>(
            "zone",
            "A volume that marks an area of the scene. Its tags tell agents what the area is for.",
            zoneProperties())
            .withBehaviour<ZoneBehaviour>()
            .withTemplates({{"Zone", "zone", ZoneSettings{.extent = {3, 2, 3}}, {0, 0.5, 0}}},
                           "Navigation");
    return kind;
}

} // namespace ember::navigation
