#include "kinds/navigation/navigation.h"

#include "model/property_table.h"
#include "sim/behaviour.h"

#include <glm/gtc/matrix_transform.hpp>

namespace ember {
namespace {

struct ZoneSettings {
    enum class Form { Box, Ball };

    Form form = Form::Box;
    glm::dvec3 extent{2};
    double cost = 1;
    bool barred = false;
};

class ZoneBehaviour : public Behaviour {
public:
    bool provides(const Object& /*object*/, Capability capability) const override {
        return capability == Capability::Zone;
    }

    void contribute(const Document& document, const Object& object, Interval interval,
                    Surroundings& surroundings) const override {
        const auto zone = object.settingsAt<ZoneSettings>(interval.end);
        const glm::dmat4 placing = worldPose(document, object, interval.end).matrix;
        if (const auto region = Region::make(glm::scale(placing, zone.extent),
                                             zone.form == ZoneSettings::Form::Ball))
            surroundings.zones.push_back({*region, zone.cost, zone.barred});
    }

    void present(const Moment& moment, FrameObject& shown) const override {
        const auto zone = moment.object.settingsAt<ZoneSettings>(moment.time);
        shown.guide =
            zone.form == ZoneSettings::Form::Ball ? sphereOutline(0.5) : boxOutline(glm::dvec3(1));
        for (Polyline& line : shown.guide) {
            for (glm::dvec3& point : line)
                point *= zone.extent;
        }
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
