#include "kinds/characters/authoring/characters_authoring.h"
#include "kinds/characters/characters.h"
#include "kinds/characters/sound_source.h"

namespace ember::characters {
namespace {

class SoundSourceAuthoring : public authoring::Authoring {
public:
    /// Draws the audible radius, and a ring that expands each time the sound is made.
    geometry::Polylines guide(const sim::EvalContext& context,
                              const sim::FrameObject& /*frameObject*/) const override {
        constexpr double ringSeconds = 0.5;
        const auto sound = context.object.settingsAt<SoundSource>(context.time);
        const double since =
            sound.isContinuous
                ? std::fmod(toSeconds(context.time), ringSeconds)
                : toSeconds(context.time -
                            sound.lastEmissionTime(context.time).value_or(distantPast));
        geometry::Polylines lines = {geometry::circlePolyline({0, 1, 0}, sound.radius)};
        if (since < ringSeconds)
            lines.push_back(
                geometry::circlePolyline({0, 1, 0}, sound.radius * since / ringSeconds));
        return lines;
    }
};

} // namespace

void registerSoundSourceAuthoring(authoring::AuthoringRegistry& registry) {
    registry.add<SoundSourceAuthoring>(soundSourceKind());
}

} // namespace ember::characters
