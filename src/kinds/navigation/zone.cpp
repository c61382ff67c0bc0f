#include "kinds/navigation/navigation.h"

#include "kinds/navigation/zone.h"
#include "model/property_table.h"
#include "sim/capabilities.h"

#include <glm/gtc/matrix_transform.hpp>

namespace ember {
namespace {

class ZoneBehaviour : public Behaviour, public InfluenceProvider {
public:
    bool provides(const Object& /*object*/, Influence influence) const override {
        return influence == Influence::Zone;
    }

    void contribute(const Document& document, const Object& object, Interval interval,
                    Surroundings& surroundings) const override {
        const auto zone = object.settingsAt<ZoneSettings>(interval.end);
        const glm::dmat4 placing = worldPose(document, object, interval.end).matrix;
        if (const auto region = Region::make(glm::scale(placing, zone.extent),
                                             zone.form == ZoneSettings::Form::Ball))
            surroundings.zones.push_back({*region, zone.cost, zone.barred});
    }
};

Properties zoneProperties() {
    using namespace table;
    return properties<ZoneSettings>({
        choice("shape", &ZoneSettings::form, {"box", "ball"})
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
        flag("barred", &ZoneSettings::barred)
            .label("Not walkable")
            .keyable()
            .keywords("barred, blocked, obstacle, exclude")
            .help("Keeps all paths out of the zone."),
    });
}

} // namespace

const Kind& zoneKind() {
    static const Kind kind =
        makeKind<ZoneSettings>(
            "zone",
            "A volume that marks an area of the scene. Its tags tell agents what the area is for.",
            zoneProperties())
            .doing<ZoneBehaviour>()
            .offering({{"Zone", "zone", ZoneSettings{.extent = {3, 2, 3}}, {0, 0.5, 0}}},
                      "Navigation");
    return kind;
}

} // namespace ember
