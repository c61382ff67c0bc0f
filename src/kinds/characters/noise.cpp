#include "kinds/characters/characters.h"

#include "model/property_table.h"
#include "sim/behaviour.h"

namespace ember {
namespace {

struct NoiseSource {
    double reach = 10;
    double time = 1;
    double interval = 0;
    bool sounding = false;

    /// The last bang at or before `now`, if there has been one.
    std::optional<Ticks> lastBang(Ticks now) const {
        const Ticks first = toTicks(time);
        const Ticks gap = toTicks(interval);
        if (time < 0 || now < first)
            return std::nullopt;
        return gap > 0 ? first + (now - first) / gap * gap : first;
    }
};

class NoiseSourceBehaviour : public Behaviour {
public:
    bool provides(const Object& /*object*/, Capability capability) const override {
        return capability == Capability::Noise;
    }

    void contribute(const Document& document, const Object& object, Interval interval,
                    Surroundings& surroundings) const override {
        const auto noise = object.settingsAt<NoiseSource>(interval.end);
        if (noise.sounding || noise.lastBang(interval.end).value_or(always) > interval.begin)
            surroundings.calls.push_back(
                {object.id, 0, worldPose(document, object, interval.end).position(), noise.reach});
    }

    /// Its reach, and a ring that spreads after each bang.
    void present(const Moment& moment, FrameObject& shown) const override {
        constexpr double spreadingSeconds = 0.5;
        const auto noise = moment.object.settingsAt<NoiseSource>(moment.time);
        const double since =
            noise.sounding ? std::fmod(toSeconds(moment.time), spreadingSeconds)
                           : toSeconds(moment.time - noise.lastBang(moment.time).value_or(always));
        shown.guide = {circleOutline({0, 1, 0}, noise.reach)};
        if (since < spreadingSeconds)
            shown.guide.push_back(circleOutline({0, 1, 0}, noise.reach * since / spreadingSeconds));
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
