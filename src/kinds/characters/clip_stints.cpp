#include "kinds/characters/clip_stints.h"

#include "kinds/characters/repertoire.h"

#include <fmt/format.h>

namespace ember {
namespace {

constexpr int mostLapsMarked = 200;

/// The clip's own and those that the character adds, by their times within it.
std::vector<ClipEvent> eventsOfClip(const Character& character, const Play& play,
                                    const Clip& clip) {
    std::vector<ClipEvent> events = clip.events;
    for (const Character::Beat& beat : character.clipEvents) {
        if (beat.clip == play.clip)
            events.push_back({beat.time, beat.event, beat.joint});
    }
    return events;
}

void markLaps(const Play& play, double span, const std::vector<ClipEvent>& events, Stint& stint) {
    const double first = play.loop ? std::floor(play.offset / span) : 0;
    const auto isWithin = [&](double time) { return time >= stint.start && time <= stint.end; };
    for (int lap = 0; lap < (play.loop ? mostLapsMarked : 1); ++lap) {
        const double begin = play.start + ((first + lap) * span - play.offset) / play.speed;
        if (lap > 0 && isWithin(begin))
            stint.laps.push_back(begin);
        for (const ClipEvent& event : events) {
            const double into = event.time - play.trimIn;
            if (into >= 0 && into <= span && isWithin(begin + into / play.speed))
                stint.events.emplace_back(begin + into / play.speed, event.name);
        }
    }
}

} // namespace

std::vector<Stint> stintsOfClips(const Document& document, const Object& object) {
    const Character& character = characterIn(object);
    const Physique physique(document, object);
    std::vector<Stint> stints;
    for (const Play& play : character.clips) {
        const Repertoire::Entry* entry = physique.repertoire->find(play.clip);
        const double span = entry ? entry->clip->duration - play.trimIn - play.trimOut : 0;
        const bool moves = span > 0 && play.speed > 0;
        const double natural = moves && !play.loop ? (span - play.offset) / play.speed
                                                   : document.settings().duration - play.start;
        Stint& stint = stints.emplace_back(Stint{
            play.mask.empty() ? play.clip : fmt::format("{}, from {} on", play.clip, play.mask),
            fmt::format("clips.{}", stints.size()), play.start,
            play.start + (play.length > 0 ? play.length : std::clamp(natural, 0.0, longestSeconds)),
            play.fade, play.length == 0});
        if (moves)
            markLaps(play, span, eventsOfClip(character, play, *entry->clip), stint);
    }
    return stints;
}

} // namespace ember
