#include "kinds/characters/authoring/characters_authoring.h"
#include "kinds/characters/characters.h"
#include "kinds/characters/noise.h"

namespace ember {
namespace {

class NoiseSourceAuthoring : public Authoring {
public:
    /// Draws the audible radius, and a ring that expands each time the sound is made.
    Outline guide(const Moment& moment, const FrameObject& /*shown*/) const override {
        constexpr double spreadingSeconds = 0.5;
        const auto noise = moment.object.settingsAt<NoiseSource>(moment.time);
        const double since =
            noise.sounding ? std::fmod(toSeconds(moment.time), spreadingSeconds)
                           : toSeconds(moment.time - noise.lastBang(moment.time).value_or(always));
        Outline lines = {circleOutline({0, 1, 0}, noise.reach)};
        if (since < spreadingSeconds)
            lines.push_back(circleOutline({0, 1, 0}, noise.reach * since / spreadingSeconds));
        return lines;
    }
};

} // namespace

void registerNoiseAuthoring(AuthoringRegistry& registry) {
    registry.add<NoiseSourceAuthoring>(noiseKind());
}

} // namespace ember
