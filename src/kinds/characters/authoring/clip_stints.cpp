#include "kinds/characters/authoring/clip_stints.h"

#include "kinds/characters/mixer.h"

#include <fmt/format.h>

namespace ember {
namespace {

constexpr int mostLapsMarked = 200;

void markLaps(const Mixer& mixer, const Play& play, const Mixer::Cut& cut, Stint& stint) {
    const double span = cut.span;
    const double first = play.loop ? std::floor(play.offset / span) : 0;
    const auto isWithin = [&](double time) { return time >= stint.start && time <= stint.end; };
    for (int lap = 0; lap < (play.loop ? mostLapsMarked : 1); ++lap) {
        const double begin = play.start + ((first + lap) * span - play.offset) / play.speed;
        if (lap > 0 && isWithin(begin))
            stint.laps.push_back(begin);
        mixer.visitEvents(cut, [&](const ClipEvent& event, double share) {
            if (const double time = begin + share * span / play.speed; isWithin(time))
                stint.events.emplace_back(time, event.name);
        });
    }
}

} // namespace

std::vector<Stint> stintsOfClips(const Document& document, const Object& object) {
    const Character& character = characterIn(object);
    const Physique physique(document, object);
    const Mixer mixer(physique, character);
    std::vector<Stint> stints;
    for (const Play& play : character.clips) {
        const Mixer::Cut cut = mixer.cutOf(play);
        const bool moves = cut.entry && cut.span > 0 && play.speed > 0;
        const double natural = moves && !play.loop ? (cut.span - play.offset) / play.speed
                                                   : document.settings().duration - play.start;
        Stint& stint = stints.emplace_back(Stint{
            play.mask.empty() ? play.clip : fmt::format("{}, from {} on", play.clip, play.mask),
            fmt::format("clips.{}", stints.size()), play.start,
            play.start + (play.length > 0 ? play.length : std::clamp(natural, 0.0, longestSeconds)),
            play.fade, play.length == 0});
        if (moves)
            markLaps(mixer, play, cut, stint);
    }
    return stints;
}

} // namespace ember
