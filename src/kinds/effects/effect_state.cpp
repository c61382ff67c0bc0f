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

/// Makes an object of the source one of the instance's, with the id INSTANCE/ID.
void adopt(const sim::FrameObject& instance, const EffectSource& source, sim::FrameObject& object) {
    sim::NestedOrigin origin;
    if (object.nestedOrigin) {
        origin = *object.nestedOrigin;
    } else {
        origin.object = source.scene()->document()->pointerTo(object.id);
        origin.parent =
            source.shows(origin.object->identity.parent) ? origin.object->identity.parent : "";
    }
    origin.instance = instance.id;
    origin.parent = origin.parent.empty() ? instance.id : instance.id + '/' + origin.parent;
    object.nestedOrigin = std::make_shared<const sim::NestedOrigin>(std::move(origin));
    object.id = instance.id + '/' + object.id;
    object.visible = object.visible && instance.visible;
    object.lens.reset();
    object.layer.reset();
}

} // namespace

std::size_t EffectState::bytes() const {
    std::size_t total = sizeof *this;
    for (const Playback& playback : playbacks_)
        total += playback.bytes();
    return total;
}

void EffectState::advance(const sim::Step& step) {
    if (!step.object.stored<Effect>().compiledSource)
        return;

    const sim::EvalContext context{step.document, step.object, step.until};
    std::erase_if(playbacks_,
                  [&](const Playback& playback) { return playback.hasEndedBy(context); });
    for (Playback& playback : playbacks_)
        playback.advanceTo(context);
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

void EffectState::present(const sim::EvalContext& context, sim::FrameObject& frameObject) const {
    const auto& effect = context.object.stored<Effect>();
    if (!effect.compiledSource)
        return;

    std::vector<sim::FrameObject>& objects = frameObject.nestedObjects;
    for (const Playback& playback : playbacks_) {
        if (!playback.hasBegun())
            continue;
        std::vector<sim::FrameObject> played = playback.present(context);
        if (objects.empty()) {
            objects = std::move(played);
            continue;
        }
        for (std::size_t i = 0; i < objects.size(); ++i)
            mergePlayback(objects[i], std::move(played[i]));
    }

    if (objects.empty()) {
        objects = *effect.compiledSource->idleObjects();
        const sim::FrameTransform output{
            {glm::translate(frameObject.pose.matrix, -effect.compiledSource->origin()),
             frameObject.pose.orientation, frameObject.pose.scaleSigns}};
        for (sim::FrameObject& object : objects)
            output.apply(object);
    }

    for (sim::FrameObject& object : objects)
        adopt(frameObject, *effect.compiledSource, object);
    if (droppedPlaybacks_)
        frameObject.warnings.push_back(fmt::format(
            "was playing its source for {} events at once, so it ignored some", maxPlaybacks));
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
    } else if (!std::exchange(hasStarted_, true)) {
        start(Playback(delay), step);
    }
}

void EffectState::start(Playback playback, const sim::Step& step) {
    if (playbacks_.size() >= maxPlaybacks) {
        droppedPlaybacks_ = true;
        return;
    }
    playback.advanceTo({step.document, step.object, step.until});
    playbacks_.push_back(std::move(playback));
}

} // namespace ember::effects
