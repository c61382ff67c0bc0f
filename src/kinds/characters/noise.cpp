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
            .section("Sound source")
            .unit("m")
            .atLeast(0)
            .keyable()
            .label("Radius")
            .keywords("reach, range, loudness, noise")
            .help("How far away characters can hear the sound. Walls do not block it."),
        number("time", &NoiseSource::time)
            .unit("s")
            .within(-1, longestSeconds)
            .isTime()
            .label("Start time")
            .keywords("delay")
            .help("The scene time at which the sound is first made. A negative time means never."),
        number("interval", &NoiseSource::interval)
            .unit("s")
            .within(0, longestSeconds)
            .isTime()
            .label("Repeat interval")
            .keywords("period")
            .help("The time between repeats of the sound. At 0 it is made only once."),
        flag("sounding", &NoiseSource::sounding)
            .keyable()
            .label("Continuous")
            .keywords("sounding, loop")
            .help("Makes the sound audible at every step while this is on."),
    });
}

} // namespace

const Kind& noiseKind() {
    static const Kind kind =
        makeKind<NoiseSource>("noise",
                              "A sound that characters can hear and react to. It plays no audio. "
                              "Tag it to say what it is, such as alarm.",
                              noiseSourceProperties())
            .doing<NoiseSourceBehaviour>()
            .offering({{"Sound source", "noise", NoiseSource{}, {3, 0, 0}}}, "Characters");
    return kind;
}

} // namespace ember
