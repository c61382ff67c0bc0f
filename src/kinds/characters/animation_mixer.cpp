#include "kinds/characters/animation_mixer.h"

#include "algo/rigs/figure.h"

#include <algorithm>

namespace ember::characters {
namespace {

constexpr std::size_t maxStateLayers = 16;
constexpr double locomotionSmoothingSeconds = 0.08;

/// A clip whose effective weight is below this sends no events.
constexpr double minClipEventWeight = 0.4;

/// In character heights per second, for locomotion clips in which no feet are found.
constexpr double defaultWalkSpeed = 0.7;
constexpr double defaultRunSpeed = 1.9;

double clipFadeWeightAt(const ClipPlayback& playback, double seconds) {
    const auto eased = [&](double since) {
        constexpr double epsilon = 1e-9;
        return playback.blendTime > 0 ? glm::smoothstep(0.0, playback.blendTime, since)
               : since >= -epsilon    ? 1.0
                                      : 0.0;
    };
    const double since = seconds - playback.start;
    return eased(since) * (playback.length > 0 ? 1 - eased(since - playback.length) : 1);
}

} // namespace

void AnimationState::crossFadeTo(ClipPlayback playback, int state) {
    // A layer that has just ended is held until the new one has faded in. Otherwise the locomotion
    // clips would show through during the cross-fade.
    for (Layer& layer : stateLayers) {
        const bool hasJustEnded =
            layer.playback.length > 0 &&
            std::abs(layer.playback.start + layer.playback.length - seconds) < 1e-5;
        if (hasJustEnded && (playback.mask.empty() || playback.mask == layer.playback.mask))
            layer.playback.length += playback.blendTime;
    }
    if (stateLayers.size() == maxStateLayers)
        stateLayers.erase(stateLayers.begin());
    playback.start = seconds;
    const double weight = clipFadeWeightAt(playback, seconds);
    stateLayers.push_back({std::move(playback), state, 0, weight});
}

void AnimationState::fadeOutState(int state) {
    for (Layer& layer : stateLayers) {
        if (layer.state == state) {
            layer.playback.length = std::max(seconds - layer.playback.start, 1e-9);
            layer.state = -1;
        }
    }
}

double AnimationMixer::ClipRange::normalizedTimeAt(double clipTime) const {
    if (!(duration > 0))
        return 0;
    return loops ? clipTime / duration : std::clamp(clipTime / duration, 0.0, 1.0);
}

AnimationMixer::AnimationMixer(const CharacterModel& model, const Character& character)
    : model_(model), character_(character),
      idle_(locomotionRangeOf(character.locomotion.idle, model.animations->guessedGaits.idle)),
      walk_(locomotionRangeOf(character.locomotion.walk, model.animations->guessedGaits.walk)),
      run_(locomotionRangeOf(character.locomotion.run, model.animations->guessedGaits.run)) {
    const auto speedOf = [&](const ClipRange& range, double given, double fallback) {
        const double measured = given > 0 ? given : glm::length(groundVelocityOf(range));
        return measured > 0 ? measured : fallback * model.height;
    };
    walkSpeed_ = speedOf(walk_, character.locomotion.walkSpeed, defaultWalkSpeed);
    runSpeed_ =
        std::max(speedOf(run_, character.locomotion.runSpeed, defaultRunSpeed), 1.01 * walkSpeed_);
    if (const glm::dvec3 velocity = groundVelocityOf(walk_); velocity != glm::dvec3(0))
        forward_ = rigs::nearestAxis(velocity);
}

AnimationMixer::ClipRange AnimationMixer::rangeOf(const ClipPlayback& playback) const {
    const AnimationSet::Entry* entry = model_.animations->find(playback.clip);
    if (!entry)
        return {};
    ClipRange range{entry, playback.clip, std::min(playback.trimIn, entry->clip->duration)};
    range.duration = std::max(0.0, entry->clip->duration - playback.trimOut - range.trimStart);
    range.loops = playback.loop;
    if (entry->rootMotion) {
        const glm::dvec3 displacement =
            entry->rootMotion->valueAt(range.trimStart + range.duration) -
            entry->rootMotion->valueAt(range.trimStart);
        range.rootMotion = glm::dmat3(model_.rigToObject) * entry->rootMotionSpace * displacement *
                           glm::dvec3(1, 0, 1);
    }
    return range;
}

/// The guess stands in for a clip that an imported rig does not have, and for all three if a
/// character that walks by itself names none.
AnimationMixer::ClipRange AnimationMixer::locomotionRangeOf(const std::string& name,
                                                            const std::string& guess) const {
    const Character::LocomotionClips& clips = character_.locomotion;
    const bool isWanted = !name.empty() || (character_.isAutonomous() && clips.idle.empty() &&
                                            clips.walk.empty() && clips.run.empty());
    const std::string& chosen =
        isWanted && !model_.animations->find(name) && !rigs::builtInRig(character_.rig) ? guess
                                                                                        : name;
    ClipRange range = rangeOf({.clip = chosen, .loop = true});
    range.name = chosen;
    return range;
}

/// From the root motion, or else from the feet. Zero if the clip shows next to no travel.
glm::dvec3 AnimationMixer::groundVelocityOf(const ClipRange& range) const {
    if (!(range.duration > 0))
        return glm::dvec3(0);
    const double minSpeed = 0.05 * model_.height;
    const glm::dvec3 velocity = glm::length(range.rootMotion) > minSpeed * range.duration
                                    ? range.rootMotion / range.duration
                                    : model_.groundVelocityOf(*range.entry);
    return glm::length(velocity) > minSpeed ? velocity : glm::dvec3(0);
}

/// Below the walk speed the strides shorten. Above it they lengthen and quicken, so that the feet
/// keep pace with the ground.
AnimationMixer::LocomotionBlend AnimationMixer::locomotionBlendAt(double speed) const {
    if (!(walk_.duration > 0))
        return {};
    const double run = run_.duration > 0
                           ? std::clamp((speed - walkSpeed_) / (runSpeed_ - walkSpeed_), 0.0, 1.0)
                           : 0;
    const double strideLength =
        glm::mix(walkSpeed_ * walk_.duration, runSpeed_ * run_.duration, run);
    return {std::min(speed / walkSpeed_, 1.0), run, std::max(speed, walkSpeed_) / strideLength};
}

AnimationMixer::StepResult AnimationMixer::advance(AnimationState& animation, Interval interval,
                                                   double speed) const {
    const double seconds = toSeconds(interval.length());
    animation.seconds = toSeconds(interval.end);
    animation.timelineLayers.resize(character_.clips.size());

    StepResult result;
    double visibleWeight = 1;
    for (std::size_t i = animation.timelineLayers.size(); i-- > 0;) {
        animation.timelineLayers[i].playback = character_.clips[i];
        if (!character_.clips[i].isDefault)
            visibleWeight *=
                advanceLayer(animation.timelineLayers[i], animation, visibleWeight, result);
    }
    for (std::size_t i = animation.stateLayers.size(); i-- > 0;)
        visibleWeight *= advanceLayer(animation.stateLayers[i], animation, visibleWeight, result);
    std::erase_if(animation.stateLayers, [&](const AnimationState::Layer& layer) {
        return layer.playback.length > 0 && animation.seconds >= layer.playback.start +
                                                                     layer.playback.length +
                                                                     layer.playback.blendTime;
    });

    animation.speed +=
        (speed - animation.speed) * std::min(1.0, seconds / locomotionSmoothingSeconds);
    const LocomotionBlend locomotion = locomotionBlendAt(animation.speed);
    const double before = animation.stridePhase;
    animation.stridePhase += locomotion.stridesPerSecond * seconds;
    if (locomotion.walk * visibleWeight > minClipEventWeight)
        addEvents(locomotion.run > 0.5 ? run_ : walk_, before, animation.stridePhase,
                  result.events);
    animation.stridePhase = glm::fract(animation.stridePhase);

    visibleWeight *= playsDefaultClips() ? 1 - locomotion.walk : 0;
    for (std::size_t i = animation.timelineLayers.size(); i-- > 0;) {
        if (character_.clips[i].isDefault)
            visibleWeight *=
                advanceLayer(animation.timelineLayers[i], animation, visibleWeight, result);
    }
    return result;
}

double AnimationMixer::advanceLayer(AnimationState::Layer& layer, const AnimationState& animation,
                                    double visibleWeight, StepResult& result) const {
    const ClipPlayback& playback = layer.playback;
    const ClipRange range = rangeOf(playback);
    const double timeOffset =
        playback.loop && layer.state < 0 && layer.playback.length == 0 ? animation.timeOffset : 0;
    const double startTime = playback.offset + timeOffset;
    const bool hadStarted = std::exchange(layer.hasStarted, animation.seconds >= playback.start);
    const double from = range.normalizedTimeAt(hadStarted ? layer.clipTime : startTime);
    layer.clipTime = std::max(0.0, animation.seconds - playback.start) * playback.speed + startTime;
    layer.weight =
        range.entry ? playback.weight * clipFadeWeightAt(playback, animation.seconds) : 0;

    const double to = range.normalizedTimeAt(layer.clipTime);
    if (playback.rootMotion == ClipPlayback::RootMotion::MovesObject && playback.mask.empty())
        result.rootMotion += range.rootMotion * ((to - from) * layer.weight * visibleWeight);

    // A clip that is fading in sends events from its start.
    const bool isFadingIn =
        animation.seconds < playback.start + playback.blendTime && playback.length == 0;
    if (range.entry && layer.hasStarted &&
        (isFadingIn ? playback.weight : layer.weight) * visibleWeight > minClipEventWeight)
        addEvents(range, hadStarted ? from : from - 1e-9, to, result.events);
    return playback.mask.empty() ? 1 - layer.weight : 1;
}

void AnimationMixer::addEvents(const ClipRange& range, double fromNormalized, double toNormalized,
                               std::vector<rigs::ClipEvent>& events) const {
    visitEvents(range, [&](const rigs::ClipEvent& event, double fraction) {
        if (range.loops
                ? std::floor(toNormalized - fraction) > std::floor(fromNormalized - fraction)
                : fromNormalized < fraction && fraction <= toNormalized)
            events.push_back(event);
    });
}

rigs::SkeletonPose AnimationMixer::samplePose(const AnimationState& animation) const {
    rigs::SkeletonPose pose = model_.rig().restPose();
    const LocomotionBlend locomotion = locomotionBlendAt(animation.speed);
    blendClip(idle_, idle_.normalizedTimeAt(animation.seconds + animation.timeOffset),
              locomotion.walk < 1 ? 1 : 0, {}, true, pose);
    const auto blendLayers = [&](const std::vector<AnimationState::Layer>& layers, bool isDefault) {
        for (const AnimationState::Layer& layer : layers) {
            const ClipRange range =
                layer.playback.isDefault == isDefault ? rangeOf(layer.playback) : ClipRange();
            blendClip(range, range.normalizedTimeAt(layer.clipTime), layer.weight,
                      layer.playback.mask,
                      layer.playback.rootMotion != ClipPlayback::RootMotion::Recorded, pose);
        }
    };
    if (playsDefaultClips() && locomotion.walk < 1)
        blendLayers(animation.timelineLayers, true);
    blendClip(walk_, animation.stridePhase, locomotion.run < 1 ? locomotion.walk : 0, {}, true,
              pose);
    blendClip(run_, animation.stridePhase, locomotion.run, {}, true, pose);
    blendLayers(animation.stateLayers, false);
    blendLayers(animation.timelineLayers, false);
    return pose;
}

/// `inPlace` removes only the root's average velocity, so the hips keep their surge and sway.
void AnimationMixer::blendClip(const ClipRange& range, double normalizedTime, double weight,
                               const std::string& mask, bool inPlace,
                               rigs::SkeletonPose& pose) const {
    if (!range.entry || weight <= 0)
        return;
    const double fraction = range.loops ? glm::fract(normalizedTime) : normalizedTime;
    rigs::SkeletonPose sampled = pose;
    range.entry->clip->apply(range.trimStart + fraction * range.duration, sampled);
    if (const rigs::ClipChannel* rootMotion = range.entry->rootMotion; rootMotion && inPlace) {
        const glm::dmat3 toObject = glm::dmat3(model_.rigToObject) * range.entry->rootMotionSpace;
        const glm::dvec3 trimmed = rootMotion->valueAt(range.trimStart) - rootMotion->valueAt(0);
        const glm::dvec3 drift =
            toObject * trimmed * glm::dvec3(1, 0, 1) + range.rootMotion * fraction;
        sampled.joints[rootMotion->index].translation -=
            glm::dmat3(geometry::tryInverse(glm::dmat4(toObject)).value_or(glm::dmat4(0))) * drift;
    }
    const std::optional<std::size_t> joint = model_.skeleton().find(mask);
    pose.blend(sampled, weight,
               joint ? model_.skeleton().subtreeMask(*joint) : std::vector<bool>());
}

bool AnimationMixer::hasEnded(const AnimationState::Layer& layer) const {
    return layer.clipTime >= rangeOf(layer.playback).duration - 1e-9;
}

} // namespace ember::characters
