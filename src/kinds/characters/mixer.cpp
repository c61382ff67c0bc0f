#include "kinds/characters/mixer.h"

#include <algorithm>

namespace ember {
namespace {

constexpr std::size_t mostActedLayers = 16;
constexpr double gaitSmoothingSeconds = 0.08;

/// A clip whose effective weight is below this sends no events.
constexpr double audibleWeight = 0.4;

/// In character heights per second, for locomotion clips that have no root motion.
constexpr double usualWalk = 0.7;
constexpr double usualRun = 1.9;

double fadeAt(const Play& play, double seconds) {
    const auto eased = [&](double since) {
        constexpr double hair = 1e-9;
        return play.fade > 0 ? glm::smoothstep(0.0, play.fade, since) : since >= -hair ? 1.0 : 0.0;
    };
    const double since = seconds - play.start;
    return eased(since) * (play.length > 0 ? 1 - eased(since - play.length) : 1);
}

} // namespace

void Playhead::begin(Play play, int state) {
    // A layer that has just ended is held until the new one has faded in. Otherwise the locomotion
    // clips would show through during the cross-fade.
    for (Layer& layer : acted) {
        const bool hasJustEnded = layer.play.length > 0 &&
                                  std::abs(layer.play.start + layer.play.length - seconds) < 1e-5;
        if (hasJustEnded && (play.mask.empty() || play.mask == layer.play.mask))
            layer.play.length += play.fade;
    }
    if (acted.size() == mostActedLayers)
        acted.erase(acted.begin());
    play.start = seconds;
    const double weight = fadeAt(play, seconds);
    acted.push_back({std::move(play), state, 0, weight});
}

void Playhead::end(int state) {
    for (Layer& layer : acted) {
        if (layer.state == state) {
            layer.play.length = std::max(seconds - layer.play.start, 1e-9);
            layer.state = -1;
        }
    }
}

double Mixer::Cut::lapsAt(double progress) const {
    if (!(span > 0))
        return 0;
    return loops ? progress / span : std::clamp(progress / span, 0.0, 1.0);
}

Mixer::Mixer(const Physique& physique, const Character& character)
    : physique_(physique), character_(character), idle_(gaitOf(character.gaits.idle)),
      walk_(gaitOf(character.gaits.walk)), run_(gaitOf(character.gaits.run)) {
    const auto speedOf = [&](const Cut& cut, double given, double usual) {
        const double measured = cut.span > 0 ? glm::length(cut.travel) / cut.span : 0;
        return given > 0                           ? given
               : measured > 0.05 * physique.height ? measured
                                                   : usual * physique.height;
    };
    walkSpeed_ = speedOf(walk_, character.gaits.walkSpeed, usualWalk);
    runSpeed_ = std::max(speedOf(run_, character.gaits.runSpeed, usualRun), 1.01 * walkSpeed_);
}

Mixer::Cut Mixer::cutOf(const Play& play) const {
    const Repertoire::Entry* entry = physique_.repertoire->find(play.clip);
    if (!entry)
        return {};
    Cut cut{entry, play.clip, std::min(play.trimIn, entry->clip->duration)};
    cut.span = std::max(0.0, entry->clip->duration - play.trimOut - cut.in);
    cut.loops = play.loop;
    if (entry->travel) {
        const glm::dvec3 way =
            entry->travel->valueAt(cut.in + cut.span) - entry->travel->valueAt(cut.in);
        cut.travel = glm::dmat3(physique_.model) * entry->travelSpace * way * glm::dvec3(1, 0, 1);
    }
    return cut;
}

Mixer::Cut Mixer::gaitOf(const std::string& name) const {
    Cut cut = cutOf({.clip = name, .loop = true});
    cut.name = name;
    return cut;
}

/// Below the walk speed the strides shorten. Above it they lengthen and quicken, so that the feet
/// keep pace with the ground.
Mixer::GaitMix Mixer::gaitAt(double speed) const {
    if (!(walk_.span > 0))
        return {};
    const double run =
        run_.span > 0 ? std::clamp((speed - walkSpeed_) / (runSpeed_ - walkSpeed_), 0.0, 1.0) : 0;
    const double stride = glm::mix(walkSpeed_ * walk_.span, runSpeed_ * run_.span, run);
    return {std::min(speed / walkSpeed_, 1.0), run, std::max(speed, walkSpeed_) / stride};
}

Mixer::Progress Mixer::advance(Playhead& playhead, Interval over, double speed) const {
    const double seconds = toSeconds(over.length());
    playhead.seconds = toSeconds(over.end);
    playhead.keyed.resize(character_.clips.size());

    Progress progress;
    double showing = 1;
    for (std::size_t i = playhead.keyed.size(); i-- > 0;) {
        playhead.keyed[i].play = character_.clips[i];
        showing *= advanceLayer(playhead.keyed[i], playhead, showing, progress);
    }
    for (std::size_t i = playhead.acted.size(); i-- > 0;)
        showing *= advanceLayer(playhead.acted[i], playhead, showing, progress);
    std::erase_if(playhead.acted, [&](const Playhead::Layer& layer) {
        return layer.play.length > 0 &&
               playhead.seconds >= layer.play.start + layer.play.length + layer.play.fade;
    });

    playhead.speed += (speed - playhead.speed) * std::min(1.0, seconds / gaitSmoothingSeconds);
    const GaitMix gait = gaitAt(playhead.speed);
    const double before = playhead.stride;
    playhead.stride += gait.stridesPerSecond * seconds;
    if (gait.walk * showing > audibleWeight)
        addEvents(gait.run > 0.5 ? run_ : walk_, before, playhead.stride, progress.events);
    playhead.stride = glm::fract(playhead.stride);
    return progress;
}

double Mixer::advanceLayer(Playhead::Layer& layer, const Playhead& playhead, double showing,
                           Progress& progress) const {
    const Play& play = layer.play;
    const Cut cut = cutOf(play);
    const double lag = play.loop && layer.state < 0 && layer.play.length == 0 ? playhead.lag : 0;
    const double outset = play.offset + lag;
    const bool hadBegun = std::exchange(layer.hasBegun, playhead.seconds >= play.start);
    const double from = cut.lapsAt(hadBegun ? layer.progress : outset);
    layer.progress = std::max(0.0, playhead.seconds - play.start) * play.speed + outset;
    layer.weight = cut.entry ? play.weight * fadeAt(play, playhead.seconds) : 0;

    const double to = cut.lapsAt(layer.progress);
    if (play.root == Play::Root::Travels && play.mask.empty())
        progress.travel += cut.travel * ((to - from) * layer.weight * showing);

    // A clip that is fading in sends events from its start.
    const bool isFadingIn = playhead.seconds < play.start + play.fade && play.length == 0;
    if (cut.entry && layer.hasBegun &&
        (isFadingIn ? play.weight : layer.weight) * showing > audibleWeight)
        addEvents(cut, hadBegun ? from : from - 1e-9, to, progress.events);
    return play.mask.empty() ? 1 - layer.weight : 1;
}

void Mixer::addEvents(const Cut& cut, double fromLaps, double toLaps,
                      std::vector<ClipEvent>& events) const {
    visitEvents(cut, [&](const ClipEvent& event, double share) {
        if (cut.loops ? std::floor(toLaps - share) > std::floor(fromLaps - share)
                      : fromLaps < share && share <= toLaps)
            events.push_back(event);
    });
}

Posture Mixer::posture(const Playhead& playhead) const {
    Posture posture = physique_.rig().rest();
    const GaitMix gait = gaitAt(playhead.speed);
    lay(idle_, idle_.lapsAt(playhead.seconds + playhead.lag), gait.walk < 1 ? 1 : 0, {}, true,
        posture);
    lay(walk_, playhead.stride, gait.run < 1 ? gait.walk : 0, {}, true, posture);
    lay(run_, playhead.stride, gait.run, {}, true, posture);
    for (const auto* layers : {&playhead.acted, &playhead.keyed}) {
        for (const Playhead::Layer& layer : *layers) {
            const Cut cut = cutOf(layer.play);
            lay(cut, cut.lapsAt(layer.progress), layer.weight, layer.play.mask,
                layer.play.root != Play::Root::Recorded, posture);
        }
    }
    return posture;
}

/// `inPlace` removes only the root's average velocity, so the hips keep their surge and sway.
void Mixer::lay(const Cut& cut, double laps, double weight, const std::string& mask, bool inPlace,
                Posture& posture) const {
    if (!cut.entry || weight <= 0)
        return;
    const double share = cut.loops ? glm::fract(laps) : laps;
    Posture own = posture;
    cut.entry->clip->apply(cut.in + share * cut.span, own);
    if (const ClipChannel* travel = cut.entry->travel; travel && inPlace) {
        const glm::dmat3 toObject = glm::dmat3(physique_.model) * cut.entry->travelSpace;
        const glm::dvec3 trimmed = travel->valueAt(cut.in) - travel->valueAt(0);
        const glm::dvec3 drift = toObject * trimmed * glm::dvec3(1, 0, 1) + cut.travel * share;
        own.joints[travel->index].translation -=
            glm::dmat3(inverseOf(glm::dmat4(toObject)).value_or(glm::dmat4(0))) * drift;
    }
    const std::optional<std::size_t> joint = physique_.skeleton().find(mask);
    posture.blend(own, weight, joint ? physique_.skeleton().branchOf(*joint) : std::vector<bool>());
}

bool Mixer::hasEnded(const Playhead::Layer& layer) const {
    return layer.progress >= cutOf(layer.play).span - 1e-9;
}

} // namespace ember
