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
        choice("shape", &ZoneSettings::form, {"box", "ball"}).section("Zone").help("Its form."),
        vector("extent", &ZoneSettings::extent)
            .unit("m")
            .atLeast(0.001)
            .keyable()
            .help("Full size along each axis. To count for paths it must reach into the ground."),
        number("cost", &ZoneSettings::cost)
            .within(0.01, 1000)
            .keyable()
            .help("Of a metre of path through it, where open ground costs 1."),
        flag("barred", &ZoneSettings::barred).keyable().help("Whether paths keep out altogether."),
    });
}

} // namespace

const Kind& zoneKind() {
    static const Kind kind =
        makeKind<ZoneSettings>("zone", "A place. Its tags tell agents what it is for.",
                               zoneProperties())
            .doing<ZoneBehaviour>()
            .offering({{"Zone", "zone", ZoneSettings{.extent = {3, 2, 3}}, {0, 0.5, 0}}},
                      "Navigation");
    return kind;
}

} // namespace ember
