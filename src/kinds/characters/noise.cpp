#include "kinds/characters/characters.h"

#include "kinds/characters/noise.h"
#include "model/property_table.h"
#include "sim/capabilities.h"

namespace ember {
namespace {

class NoiseSourceBehaviour : public Behaviour, public InfluenceProvider {
public:
    bool provides(const Object& /*object*/, Influence influence) const override {
        return influence == Influence::Noise;
    }

    void contribute(const Document& document, const Object& object, Interval interval,
                    Surroundings& surroundings) const override {
        const auto noise = object.settingsAt<NoiseSource>(interval.end);
        if (noise.sounding || noise.lastBang(interval.end).value_or(always) > interval.begin)
            surroundings.calls.push_back(
                {object.id, 0, worldPose(document, object, interval.end).position(), noise.reach});
    }
};

Properties noiseSourceProperties() {
    using namespace table;
    return properties<NoiseSource>({
        number("reach", &NoiseSource::reach)
            .section("Noise")
            .unit("m")
            .atLeast(0)
            .keyable()
            .help("How far it can be heard, through walls too."),
        number("time", &NoiseSource::time)
            .unit("s")
            .within(-1, longestSeconds)
            .isTime()
            .help("When it bangs; below 0 for never."),
        number("interval", &NoiseSource::interval)
            .unit("s")
            .within(0, longestSeconds)
            .isTime()
            .help("How often it bangs again; 0 for never."),
        flag("sounding", &NoiseSource::sounding)
            .keyable()
            .help("While this is on, it is heard all the time."),
    });
}

} // namespace

const Kind& noiseKind() {
    static const Kind kind =
        makeKind<NoiseSource>("noise", "Something for characters to hear. Tag it with what it is.",
                              noiseSourceProperties())
            .doing<NoiseSourceBehaviour>()
            .offering({{"Noise", "noise", NoiseSource{}, {3, 0, 0}}}, "Characters");
    return kind;
}

} // namespace ember
