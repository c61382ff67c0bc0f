#include "kinds/characters/characters.h"

#include "kinds/characters/sound_source.h"
#include "model/property_table.h"
#include "sim/capabilities.h"

namespace ember::characters {
namespace {

class SoundSourceBehaviour : public sim::Behaviour, public sim::InfluenceProvider {
public:
    bool provides(const model::Object& /*object*/, sim::InfluenceType influence) const override {
        return influence == sim::InfluenceType::Sound;
    }

    void addInfluences(const model::Document& document, const model::Object& object,
                       Interval interval, sim::Influences& influences) const override {
        const auto sound = object.settingsAt<SoundSource>(interval.end);
        if (sound.isContinuous ||
            sound.lastEmissionTime(interval.end).value_or(distantPast) > interval.begin)
            influences.stimuli.push_back({object.id, 0,
                                          sim::worldPose(document, object, interval.end).position(),
                                          sound.radius});
    }
};

model::Properties soundSourceProperties() {
    using namespace model::table;
    return properties<SoundSource>({
        number("reach", &SoundSource::radius)
            .section("Sound source")
            .unit("m")
            .atLeast(0)
            .keyable()
            .label("Radius")
            .keywords("reach, range, loudness, noise")
            .help("How far away characters can hear the sound. Walls do not block it."),
        number("time", &SoundSource::time)
            .unit("s")
            .within(-1, maxSceneSeconds)
            .isTime()
            .label("Start time")
            .keywords("delay")
            .help("The scene time at which the sound is first made. A negative time means never."),
        number("interval", &SoundSource::interval)
            .unit("s")
            .within(0, maxSceneSeconds)
            .isTime()
            .label("Repeat interval")
            .keywords("period")
            .help("The time between repeats of the sound. At 0 it is made only once."),
        flag("sounding", &SoundSource::isContinuous)
            .keyable()
            .label("Continuous")
            .keywords("sounding, loop")
            .help("Makes the sound audible at every step while this is on."),
    });
}

} // namespace

const model::Kind& soundSourceKind() {
    static const model::Kind kind =
        model::makeKind<SoundSource>(
            "noise",
            "A sound that characters can hear and react to. It plays no audio. "
            "Tag it to say what it is, such as alarm.",
            soundSourceProperties())
            .withBehaviour<SoundSourceBehaviour>()
            .withTemplates({{"Sound source", "noise", SoundSource{}, {3, 0, 0}}}, "Characters");
    return kind;
}

} // namespace ember::characters
