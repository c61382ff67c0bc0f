#include "kinds/characters/authoring/clip_strips.h"

#include "kinds/characters/animation_mixer.h"

#include <fmt/format.h>

namespace ember::characters {
namespace {

constexpr int maxMarkedLoops = 200;

void markLoopsAndEvents(const AnimationMixer& mixer, const ClipPlayback& playback,
                        const AnimationMixer::ClipRange& range, authoring::ClipStrip& strip) {
    const double duration = range.duration;
    const double first = playback.loop ? std::floor(playback.offset / duration) : 0;
    const auto isWithin = [&](double time) { return time >= strip.start && time <= strip.end; };
    for (int loop = 0; loop < (playback.loop ? maxMarkedLoops : 1); ++loop) {
        const double begin =
            playback.start + ((first + loop) * duration - playback.offset) / playback.speed;
        if (loop > 0 && isWithin(begin))
            strip.loopStarts.push_back(begin);
        mixer.visitEvents(range, [&](const rigs::ClipEvent& event, double fraction) {
            if (const double time = begin + fraction * duration / playback.speed; isWithin(time))
                strip.events.emplace_back(time, event.name);
        });
    }
}

} // namespace

std::vector<authoring::ClipStrip> buildClipStrips(const model::Document& document,
                                                  const model::Object& object) {
    const Character& character = characterSettingsOf(object);
    const CharacterModel model(document, object);
    const AnimationMixer mixer(model, character);
    std::vector<authoring::ClipStrip> strips;
    for (const ClipPlayback& playback : character.clips) {
        const AnimationMixer::ClipRange range = mixer.rangeOf(playback);
        const bool moves = range.entry && range.duration > 0 && playback.speed > 0;
        const double naturalLength = moves && !playback.loop
                                         ? (range.duration - playback.offset) / playback.speed
                                         : document.settings().duration - playback.start;
        authoring::ClipStrip& strip = strips.emplace_back(authoring::ClipStrip{
            playback.mask.empty() ? playback.clip
                                  : fmt::format("{}, from {} on", playback.clip, playback.mask),
            fmt::format("clips.{}", strips.size()), playback.start,
            playback.start + (playback.length > 0
                                  ? playback.length
                                  : std::clamp(naturalLength, 0.0, maxSceneSeconds)),
            playback.blendTime, playback.length == 0});
        if (moves)
            markLoopsAndEvents(mixer, playback, range, strip);
    }
    return strips;
}

} // namespace ember::characters
