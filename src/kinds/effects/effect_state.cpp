#include "kinds/effects/effect_state.h"

#include "core/hash.h"
#include "kinds/effects/effect_source.h"
#include "kinds/effects/playback_merging.h"
#include "model/markers.h"
#include "sim/frame_transform.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

namespace ember::effects {
namespace {

/// The times in this step of something that the scene has once, at `time`, and that lasts `length`.
std::vector<Ticks> occurrencesIn(const sim::Step& step, Ticks time, Ticks length) {
    if (const std::optional<Loop>& loop = step.document.loop())
        return loop->repeatsOf(time, length,
                               {std::max(step.interval.begin, loop->emissionInterval.begin),
                                std::min(step.until, loop->emissionInterval.end)});
    return step.contains(time) ? std::vector{time} : std::vector<Ticks>();
}

void presentIdle(const EffectSource& source, const sim::Pose& pose,
                 std::span<sim::FrameObject> played) {
    const std::shared_ptr<const std::vector<sim::FrameObject>> idle = source.idleObjects();
    for (std::size_t i = 0; i < played.size(); ++i)
        replaceContents(played[i], (*idle)[i]);
    sim::FrameTransform{
        {glm::translate(pose.matrix, -source.origin()), pose.orientation, pose.scaleSigns}}
        .apply(played);
}

} // namespace

std::size_t EffectState::bytes() const {
    std::size_t total = sizeof *this;
    for (const Playback& playback : playbacks_)
        total += playback.bytes();
    return total;
}

void EffectState::compress() {
    for (Playback& playback : playbacks_)
        playback.compress();
}

void EffectState::prefetchRecords(const sim::CompiledObject& compiled) const {
    const auto& instance = compiled.settingsAs<CompiledEffectInstance>();
    prefetch(compiled);
    prefetch(instance);
    prefetch(instance.stored);
    if (playbacks_.empty())
        return;
    prefetch(playbacks_.front());
    for (const sim::IslandState& island : playbacks_.front().islands())
        island.prefetchMemberList();
}

void EffectState::advance(const sim::Step& step) {
    const sim::StateContext context(step.document, step.compiled, step.until);
    const Effect& effect = CompiledEffectInstance::of(context).stored;
    if (!effect.compiledSource)
        return;

    std::erase_if(playbacks_,
                  [&](const Playback& playback) { return playback.hasEndedBy(context); });
    for (Playback& playback : playbacks_)
        playback.advanceTo(context);
    if (!hasStartedOnlyPlayback_)
        startDuePlaybacks(step);
}

void EffectState::receive(const sim::Step& step, std::span<const sim::Event> events,
                          int /*generation*/) {
    const auto& effect = step.object.stored<Effect>();

    if (!effect.compiledSource)
        return;
    for (const sim::Event& event : events) {
        if (event.count > 0)
            start({event.time + (effect.triggerOnly ? toTicks(effect.start) : 0), event.causeHash,
                   event.motion.position, effect.alignsToNormal ? event.normal : glm::vec3(0)},
                  step);
    }
}

void EffectState::present(const sim::StateContext& /*context*/,
                          sim::FrameObject& frameObject) const {
    if (droppedPlaybacks_)
        frameObject.warnings.push_back(fmt::format(
            "was playing its source for {} events at once, so it ignored some", maxPlaybacks));
}

void EffectState::presentPlayed(const sim::StateContext& context, const sim::FrameObject& own,
                                std::span<sim::FrameObject> played) const {
    const Effect& effect = CompiledEffectInstance::of(context).stored;
    if (!effect.compiledSource)
        return;

    bool isIdle = true;
    std::vector<sim::FrameObject> later;
    for (const Playback& playback : playbacks_) {
        if (!playback.hasBegun())
            continue;
        if (std::exchange(isIdle, false)) {
            playback.present(context, played);
            continue;
        }
        later.clear();
        later.resize(played.size());
        playback.present(context, later);
        for (std::size_t i = 0; i < played.size(); ++i)
            mergePlayback(played[i], std::move(later[i]));
    }
    if (isIdle)
        presentIdle(*effect.compiledSource, own.pose, played);

    for (sim::FrameObject& object : played) {
        object.visible = object.visible && own.visible;
        object.lens.reset();
        object.layer.reset();
    }
}

void EffectState::startDuePlaybacks(const sim::Step& step) {
    const auto& effect = step.object.stored<Effect>();
    const Ticks delay = toTicks(effect.start);
    const Ticks length = PlaybackClock{0, effect.speed}.toScene(playbackLengthOf(effect, true));

    if (effect.triggerOnly) {
        for (const Ticks marker :
             model::markerTimesFor(step.document, step.object, effect.marker)) {
            for (const Ticks time : occurrencesIn(step, marker, delay + length)) {
                if (sim::isEmittingAt(step.document, time))
                    start({time + delay, mixBits(marker + 1), std::nullopt}, step);
            }
        }
    } else if (step.document.loop() && !loopsItsSource(effect)) {
        for (const Ticks time : occurrencesIn(step, delay, length))
            start(Playback(time), step);
    } else {
        hasStartedOnlyPlayback_ = true;
        start(Playback(delay), step);
    }
}

void EffectState::start(Playback playback, const sim::Step& step) {
    if (playbacks_.size() >= maxPlaybacks) {
        droppedPlaybacks_ = true;
        return;
    }
    playback.advanceTo({step.document, step.compiled, step.until});
    playbacks_.push_back(std::move(playback));
}

} // namespace ember::effects
